#include "compiler/preprocess/atoms.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 4096 }; /* holds the built-in includes without growing */

void sl_atoms_init(sl_atoms *atoms, sl_arena *arena) {
    *atoms = (sl_atoms){
        .arena = arena,
        .slots = SL_NEW_ARRAY(arena, sl_atom_entry *, FIRST_SLOT_COUNT),
        .slot_count = FIRST_SLOT_COUNT,
    };
    for (int punct = 0; punct < SL_PUNCT_COUNT; punct++) {
        atoms->puncts[punct] =
            sl_atoms_intern(atoms, sl_str_from_cstring(sl_punct_get_text(punct)));
    }
}

static sl_atom_entry **find_slot(const sl_atoms *atoms, sl_str text, uint32_t hash) {
    for (size_t i = hash;; i++) {
        sl_atom_entry **slot = &atoms->slots[i & (atoms->slot_count - 1)];
        if (!*slot || ((*slot)->hash == hash && sl_str_equal((*slot)->atom.text, text))) {
            return slot;
        }
    }
}

static void grow(sl_atoms *atoms) {
    atoms->slot_count *= 4;
    atoms->slots = SL_NEW_ARRAY(atoms->arena, sl_atom_entry *, atoms->slot_count);
    for (size_t i = 0; i < atoms->by_id.count; i++) {
        sl_atom_entry *entry = atoms->by_id.items[i];
        *find_slot(atoms, entry->atom.text, entry->hash) = entry;
    }
}

const sl_atom *sl_atoms_intern(sl_atoms *atoms, sl_str text) {
    uint32_t hash = (uint32_t)sl_hash(text.data, text.length, 0);
    sl_atom_entry **slot = find_slot(atoms, text, hash);
    if (*slot) {
        return &(*slot)->atom;
    }
    sl_atom_entry *entry = sl_alloc(atoms->arena, 1, sizeof *entry + text.length + 1);
    const char *copy = memcpy(entry + 1, text.data, text.length);
    entry->atom = (sl_atom){{copy, text.length}, (uint32_t)atoms->by_id.count};
    entry->hash = hash;
    entry->names_stage = *copy == 'S' && sl_starts_with(copy, "SHADER_STAGE_");
    entry->is_special = entry->names_stage || (copy[0] == '_' && copy[1] == '_');
    *slot = entry;
    SL_PUSH(atoms->arena, &atoms->by_id, entry);
    if (atoms->by_id.count * 2 > atoms->slot_count) {
        grow(atoms);
    }
    return &entry->atom;
}

bool sl_atoms_contain(const sl_atoms *atoms, sl_str text) {
    return *find_slot(atoms, text, (uint32_t)sl_hash(text.data, text.length, 0)) != NULL;
}
