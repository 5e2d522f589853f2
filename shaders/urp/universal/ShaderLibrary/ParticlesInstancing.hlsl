// Procedural instancing of particles is never enabled, so the setup function has nothing to do.
#ifndef UNIVERSAL_PARTICLESINSTANCING_INCLUDED
#define UNIVERSAL_PARTICLESINSTANCING_INCLUDED

void ParticleInstancingSetup() {}

#endif
