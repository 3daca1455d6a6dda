# A foggy hall, with sunbeams through its broken roof.
camera:
  position: {0: [0.7, -7.5, -9.4], 8: [0.2, -6.5, -9.4]}
  look_at: {0: [-0.3, 4, -7.1], 8: [-0.3, 5, -7.1]}
  fov: 88
sun: {elevation: 46, azimuth: {0: 70, 8: 73}, irradiance: [1, 0.84, 0.62]}
sky: {radiance: [0.01, 0.02, 0.04]}
water: {type: fog, turbidity: 0.8, anisotropy: 0.6}
floor: {depth: 11, albedo: [0.3, 0.3, 0.3]}
look: {white_balance: 0, exposure: 2.6}
x-column: &column {model: builtin:column}
x-arch: &arch {model: builtin:arch, rotation: [0, 0, 90]}
x-stone: &stone {shape: box, albedo: [0.22, 0.22, 0.22]}
objects:
  - {<<: *column, position: [-3, -4, -11]}
  - {<<: *column, position: [-3, 0, -11]}
  - {<<: *column, position: [-3, 4, -11]}
  - {<<: *column, position: [-3, 8, -11]}
  - {<<: *column, position: [-3, 12, -11]}
  - {<<: *column, position: [-3, 16, -11]}
  - {<<: *arch, position: [-3, -2, -5]}
  - {<<: *arch, position: [-3, 2, -5]}
  - {<<: *arch, position: [-3, 6, -5]}
  - {<<: *arch, position: [-3, 10, -5]}
  - {<<: *arch, position: [-3, 14, -5]}
  - {<<: *arch, position: [-3, 18, -5]}
  - {<<: *column, position: [3, -4, -11]}
  - {<<: *column, position: [3, 0, -11]}
  - {<<: *column, position: [3, 4, -11]}
  - {<<: *column, position: [3, 8, -11]}
  - {<<: *column, position: [3, 12, -11]}
  - {<<: *column, position: [3, 16, -11]}
  - {<<: *arch, position: [3, -2, -5]}
  - {<<: *arch, position: [3, 2, -5]}
  - {<<: *arch, position: [3, 6, -5]}
  - {<<: *arch, position: [3, 10, -5]}
  - {<<: *arch, position: [3, 14, -5]}
  - {<<: *arch, position: [3, 18, -5]}
  # Walls
  - {<<: *stone, position: [-7.5, 5, -6.5], size: [1, 32, 9]}
  - {<<: *stone, position: [7.5, 5, -6.5], size: [1, 32, 9]}
  - {<<: *stone, position: [0, 20.5, -6.5], size: [16, 1, 9]}
  # The roof: three slabs, and between them planks with gaps
  - {<<: *stone, position: [-4.75, 5, -1.95], size: [6.5, 32, 0.1]}
  - {<<: *stone, position: [0.2, 5, -1.95], size: [1.8, 32, 0.1]}
  - {<<: *stone, position: [5.2, 5, -1.95], size: [5.6, 32, 0.1]}
  - {<<: *stone, position: [1.75, -4.8, -1.95], size: [1.3, 12.4, 0.1]}
  - {<<: *stone, position: [1.75, 2.1, -1.95], size: [1.3, 0.4, 0.1]}
  - {<<: *stone, position: [1.75, 3.8, -1.95], size: [1.3, 2.4, 0.1]}
  - {<<: *stone, position: [1.75, 6.4, -1.95], size: [1.3, 2, 0.1]}
  - {<<: *stone, position: [1.75, 8.6, -1.95], size: [1.3, 0.4, 0.1]}
  - {<<: *stone, position: [1.75, 11.1, -1.95], size: [1.3, 3.8, 0.1]}
  - {<<: *stone, position: [1.75, 16.1, -1.95], size: [1.3, 3.8, 0.1]}
  - {<<: *stone, position: [1.75, 20, -1.95], size: [1.3, 2, 0.1]}
  - {<<: *stone, position: [-1.1, -3.7, -1.95], size: [0.8, 14.6, 0.1]}
  - {<<: *stone, position: [-1.1, 5.7, -1.95], size: [0.8, 2.6, 0.1]}
  - {<<: *stone, position: [-1.1, 9.25, -1.95], size: [0.8, 3.5, 0.1]}
  - {<<: *stone, position: [-1.1, 16.5, -1.95], size: [0.8, 9, 0.1]}
  # Fallen stone
  - {model: builtin:rubble, position: [-1.2, -0.6, -11]}
