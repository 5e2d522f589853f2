#include "model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_model_reader("fuzz.gltf", data, size);
    return 0;
}
