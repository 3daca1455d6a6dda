# A coral reef in the sun, with a school of snappers.
camera:
  position: {0: [0, -3.6, -3], 8: [0.35, -3, -2.95]}
  look_at: {0: [0, 1, -3.25], 8: [0.1, 1.6, -3.25]}
  fov: 80
sun: {elevation: 56, azimuth: -25}
water: {type: IA, turbidity: 4}
floor: {depth: 4.2}
look: {white_balance: 0.85, saturation: 1.15, shaft_contrast: 4, exposure: 0.2}
objects:
  # Rocks
  - {model: builtin:reef-rock, position: [-2.1, -0.3, -4.1], scale: [1.1, 1.1, 1.35]}
  - {model: builtin:reef-rock, position: [-1.35, -1.25, -4.25], rotation: [0, 0, 100], scale: 0.68}
  - {model: builtin:reef-rock, position: [-2.9, 0.6, -3.9], rotation: [0, 0, 200], scale: 1.5}
  - {model: builtin:reef-rock, position: [-0.95, 0, -4.25], rotation: [0, 0, 50], scale: 0.5}
  - {model: builtin:reef-rock, position: [1.75, -1.25, -4.3], rotation: [0, 0, 260], scale: 0.66}
  - {model: builtin:reef-rock, position: [2.9, 0.9, -4.2], rotation: [0, 0, 140], scale: 1.1}
  - {model: builtin:reef-rock, position: [1.9, 2.4, -4.2], rotation: [0, 0, 30], scale: 0.8}
  - {model: builtin:reef-rock, position: [4.6, 3.2, -4], rotation: [0, 0, 300], scale: 1.6}
  - {model: builtin:reef-rock, position: [-2.2, 4.5, -4.2], rotation: [0, 0, 70], scale: 1.2}
  - {model: builtin:reef-rock, position: [0.6, 8.5, -4.2], rotation: [0, 0, 170], scale: 1.4}
  - {model: builtin:reef-rock, position: [-5.5, 8, -4.2], rotation: [0, 0, 220], scale: 2}
  - {model: builtin:reef-rock, position: [6, 10, -4.2], rotation: [0, 0, 20], scale: 2.2}
  # Corals and sponges
  - {model: builtin:fan-coral, position: [-1.21, -0.07, -3.26], rotation: [0, 0, 15], scale: 0.95}
  - {model: builtin:table-coral, position: [-2.56, 0.86, -2.62], rotation: [14, 6, 0]}
  - {model: builtin:staghorn-coral, position: [-2.61, -0.1, -2.57]}
  - {model: builtin:brain-coral, position: [1.1, -0.98, -4.22], scale: 0.8}
  - {model: builtin:sponge, position: [1.64, -1.16, -3.69], scale: 0.85}
  - {model: builtin:plate-coral, position: [-1.09, -1.63, -3.76], scale: 0.75}
  - {model: builtin:bush-coral, position: [1.38, -0.91, -3.8], scale: 0.8}
  - {model: builtin:fan-coral-2, position: [4.12, 2.02, -2.99], rotation: [0, 0, -20], scale: 1.1}
  - {model: builtin:staghorn-coral-1, position: [2.15, 1.11, -3.39]}
  - {model: builtin:table-coral, position: [1.93, 2.53, -3.44], rotation: [8, 0, 0], scale: 1.2}
  - {model: builtin:sponge-1, position: [-0.77, -0.36, -3.92], scale: 0.7}
  - {model: builtin:plate-coral, position: [1.41, -1.68, -4.02], rotation: [0, 0, 40], scale: 0.73}
  - {model: builtin:staghorn-coral, position: [2.56, 0.43, -3.25], rotation: [0, 0, 240], scale: 0.76}
  - {model: builtin:bush-coral, position: [2.89, 0.08, -3.68], rotation: [0, 0, 100], scale: 0.98}
  - {model: builtin:sponge-1, position: [2.05, 1.35, -3.83], rotation: [0, 0, 60], scale: 0.77}
  - {model: builtin:bush-coral, position: [-1.89, -1.17, -3.33], rotation: [0, 0, 340], scale: 0.56}
  - {model: builtin:brain-coral, position: [2.55, -0.05, -3.68], rotation: [0, 0, 80], scale: 0.6}
  - {model: builtin:plate-coral, position: [3.32, 0.35, -3.48], rotation: [0, 0, 330], scale: 1.08}
  - {model: builtin:brain-coral, position: [-1.89, -1.33, -3.75], rotation: [0, 0, 80], scale: 0.42}
  - {model: builtin:staghorn-coral, position: [-1.39, 4.2, -3.25], rotation: [0, 0, 200], scale: 0.88}
  - {model: builtin:brain-coral, position: [-1.39, -0.88, -3.39], rotation: [0, 0, 160], scale: 0.63}
  - {model: builtin:plate-coral, position: [-0.78, -1.21, -3.81], rotation: [0, 0, 260], scale: 0.52}
  - {model: builtin:bush-coral, position: [-1.74, -0.49, -2.81], rotation: [0, 0, 320], scale: 0.73}
  - {model: builtin:sponge-1, position: [-1.58, -1.62, -3.8], rotation: [0, 0, 340], scale: 0.57}
  - {model: builtin:bush-coral, position: [1.61, -1.55, -3.73], rotation: [0, 0, 70], scale: 0.51}
  - {model: builtin:mound-coral-3, position: [-1.54, -0.72, -3.03], rotation: [0, 0, 80], scale: 0.67}
  - {model: builtin:plate-coral, position: [2.07, 0.35, -3.58], rotation: [0, 0, 260], scale: 0.99}
  - {model: builtin:mound-coral, position: [1.37, -1.35, -3.78], rotation: [0, 0, 10], scale: 0.55}
  - {model: builtin:bush-coral-1, position: [-1.42, -0.27, -3.01], rotation: [0, 0, 160], scale: 1.03}
  - {model: builtin:bush-coral, position: [-1.15, -0.48, -3.32], rotation: [0, 0, 210], scale: 0.67}
  - {model: builtin:sponge-1, position: [-1.67, 1.11, -3.12], rotation: [0, 0, 210], scale: 0.58}
  - {model: builtin:sponge-1, position: [-1.19, 4.09, -4.14], rotation: [0, 0, 190], scale: 0.95}
  - {model: builtin:bush-coral, position: [3.76, 3.14, -2.73], rotation: [0, 0, 280], scale: 1.27}
  - {model: builtin:bush-coral-2, position: [-1.62, -1.08, -3.23], rotation: [0, 0, 50], scale: 0.57}
  - {model: builtin:mound-coral-3, position: [3.62, 2.46, -2.74], rotation: [0, 0, 90], scale: 0.93}
  - {model: builtin:mound-coral, position: [-2.06, -0.99, -2.93], rotation: [0, 0, 300], scale: 0.5}
  - {model: builtin:sponge-1, position: [-1.21, -1.33, -3.63], rotation: [0, 0, 110], scale: 0.44}
  - {model: builtin:bush-coral, position: [-2.23, 4.76, -3.05], rotation: [0, 0, 30], scale: 1.4}
  - {model: builtin:bush-coral-2, position: [-0.59, -0.11, -3.88], rotation: [0, 0, 290], scale: 0.72}
  - {model: builtin:staghorn-coral, position: [-2.6, 4.01, -3.29], rotation: [0, 0, 330], scale: 0.88}
  - {model: builtin:plate-coral, position: [-1.91, 3.37, -4.05], rotation: [0, 0, 20], scale: 1.1}
  - {model: builtin:brain-coral, position: [-1.46, -1.25, -3.64], rotation: [0, 0, 40], scale: 0.64}
  - {model: builtin:brain-coral, position: [1.6, 1.69, -3.8], rotation: [0, 0, 220], scale: 0.79}
  - {model: builtin:bush-coral, position: [1.47, 2.19, -3.6], rotation: [0, 0, 240], scale: 0.84}
  - {model: builtin:bush-coral, position: [1.97, 0.88, -4.04], rotation: [0, 0, 320], scale: 0.79}
  - {model: builtin:mound-coral-3, position: [1.82, -1.37, -3.65], rotation: [0, 0, 290], scale: 0.5}
  - {model: builtin:sponge-1, position: [-1.49, 3.65, -4.06], rotation: [0, 0, 30], scale: 0.67}
  - {model: builtin:sponge-1, position: [-1.05, -1.26, -3.66], rotation: [0, 0, 220], scale: 0.58}
  - {model: builtin:sponge-1, position: [2.94, -0.03, -3.99], rotation: [0, 0, 250], scale: 0.61}
  - {model: builtin:mound-coral, position: [-0.82, -1.42, -4.11], rotation: [0, 0, 150], scale: 0.6}
  - {model: builtin:mound-coral, position: [1.51, 1.65, -4.18], rotation: [0, 0, 130], scale: 0.65}
  - {model: builtin:sponge-1, position: [-1.18, -0.91, -3.65], rotation: [0, 0, 70], scale: 0.61}
  - {model: builtin:mound-coral-3, position: [2.03, 1.87, -3.61], rotation: [0, 0, 310], scale: 0.85}
  - {model: builtin:sponge-1, position: [-1.12, 4.42, -3.56], rotation: [0, 0, 140], scale: 0.71}
  - {model: builtin:bush-coral, position: [4.4, 2.43, -2.6], rotation: [0, 0, 60], scale: 1.16}
  # On the sand
  - {model: builtin:rubble, position: [-1.3, 0.2, -4.2]}
  - {model: builtin:rubble, position: [2.1, -0.2, -4.2], rotation: [0, 0, 90]}
  - {model: builtin:grass, position: [1.2, 0.9, -4.2], scale: 0.9}
  - {model: builtin:grass, position: [-0.8, 2.4, -4.2], rotation: [0, 0, 20]}
  # Fish
  - model: builtin:school
    position: {0: [0.89, 0.67, -2.42], 8: [-0.91, 0.17, -2.37]}
    rotation: [0, 0, {0: -170, 3: -159, 6: -168, 8: -161}]
    scale: 0.9
  - model: builtin:shoal-2
    position: {0: [-1.29, -0.83, -2.48], 8: [-1.04, -0.88, -2.43]}
    rotation: [0, 0, {0: -17, 3: -6, 6: -15, 8: -8}]
    scale: 0.85
  - model: builtin:fish-1
    position: {0: [0.25, -1.84, -3.3], 8: [-0.45, -1.59, -3.26]}
    rotation: [0, 0, {0: 154, 3: 165, 6: 156, 8: 163}]
    scale: 0.8
  - model: builtin:fish-1
    position: {0: [0.57, -1.49, -3.23], 8: [-0.13, -1.29, -3.23]}
    rotation: [0, 0, {0: 158, 3: 169, 6: 160, 8: 167}]
    scale: 0.75
  - model: builtin:fish-3
    position: {0: [-0.4, -0.74, -3.26], 8: [0.7, -0.44, -3.16]}
    rotation: [0, 0, {0: 9, 3: 20, 6: 11, 8: 18}]
    scale: 0.85
