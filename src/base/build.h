/* What a build may leave out. */
#ifndef USEA_BASE_BUILD_H
#define USEA_BASE_BUILD_H

/* 1 for the browser's module, whose size counts. It only works on photos in RGBA bytes, with no layers,
 * objects, lamps or reference quality. Testing this constant lets the linker drop the code for the rest. */
#ifndef USEA_SMALL_BUILD
#define USEA_SMALL_BUILD 0
#endif

#endif
