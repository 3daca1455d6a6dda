#include "kernels/lanes.h"
