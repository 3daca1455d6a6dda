# A sphere over sand.
objects:
  - {shape: sphere, position: [0, 0, -3], radius: 0.7}
