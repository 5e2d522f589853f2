#include "compiler/ir/intrinsics.h"

#define INTRINSIC_ROW(id, name, signature) {name, signature},
static const struct { const char *name, *signature; } intrinsics[] = {SL_INTRINSICS(INTRINSIC_ROW)};

const char *sl_intrinsic_get_name(sl_intrinsic intrinsic) {
    return intrinsics[intrinsic].name;
}

const char *sl_intrinsic_get_signature(sl_intrinsic intrinsic) {
    return intrinsics[intrinsic].signature;
}

char sl_intrinsic_get_parameter(sl_intrinsic intrinsic, int index) {
    const char *signature = intrinsics[intrinsic].signature;
    return signature[0] == '*' ? '\0' : signature[2 + index];
}
