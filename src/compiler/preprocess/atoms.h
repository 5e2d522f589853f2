/* atoms.h: the table of spellings, and what the preprocessor knows about each. */
#pragma once

#include "compiler/preprocess/token.h"

typedef struct sl_atom_entry {
    sl_atom atom; /* first, so that an atom's pointer is its entry's */
    uint32_t hash;
    uint32_t parameter; /* 1 + its place among the parameters of the macro being defined */
    const struct sl_macro *macro;
    uint64_t tested_in_run; /* the last run that looked its macro up */
    bool expanding;
    bool is_special;     /* it names a stage, is watched, or may be __LINE__ or __FILE__ */
    bool names_stage;    /* SHADER_STAGE_* */
    bool starts_upgrade; /* the first token of an old spelling */
} sl_atom_entry;

typedef struct sl_atoms {
    sl_arena *arena;
    SL_LIST(sl_atom_entry *) by_id;
    sl_atom_entry **slots; /* open addressing; every token is looked up, so sl_map is too heavy */
    size_t slot_count;
    const sl_atom *puncts[SL_PUNCT_COUNT]; /* SL_P_NONE has "" */
} sl_atoms;

void sl_atoms_init(sl_atoms *atoms, sl_arena *arena);
const sl_atom *sl_atoms_intern(sl_atoms *atoms, sl_str text);

bool sl_atoms_contain(const sl_atoms *atoms, sl_str text);

static inline sl_atom_entry *sl_atom_get_entry(const sl_atom *atom) {
    return (sl_atom_entry *)atom;
}
