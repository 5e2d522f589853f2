/* upgrade.h: the rewriting of old spellings that Unity does when it imports a shader. */
#pragma once

#include "compiler/preprocess/lexer.h"

typedef struct sl_upgrades sl_upgrades;

sl_upgrades *sl_upgrades_create(sl_atoms *atoms); /* in the atoms' arena */

/* Replacements keep the position of what they replace. */
void sl_upgrades_apply(const sl_upgrades *upgrades, sl_arena *arena, sl_tokens *tokens);
