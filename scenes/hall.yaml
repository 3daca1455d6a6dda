# A foggy hall, with sunbeams through its broken roof.
camera:
  position: {0: [-1, -9.5, -9.3], 8: [-0.6, -8, -9.3]}
  look_at: {0: [0.5, 4, -7.3], 8: [0.5, 5.5, -7.3]}
  fov: 78
sun: {elevation: 56, azimuth: {0: 58, 8: 62}, irradiance: [1, 0.86, 0.66]}
sky: {radiance: [0.015, 0.025, 0.045]}
water: {type: fog, turbidity: 1.2}
floor: {depth: 11, albedo: [0.5, 0.45, 0.38]}
look: {white_balance: 0, exposure: 1}
x-column: &column {model: builtin:column}
x-arch: &arch {model: builtin:arch, rotation: [0, 0, 90]}
x-stone: &stone {shape: box, albedo: [0.42, 0.37, 0.3]}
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
  # The roof: two slabs, and between them planks with gaps
  - {<<: *stone, position: [-4.4, 3.5, -1.95], size: [9.2, 35, 0.1]}
  - {<<: *stone, position: [7.2, 3.5, -1.95], size: [9.6, 35, 0.1]}
  - {<<: *stone, position: [1.3, -5.7, -1.95], size: [2.2, 16.6, 0.1]}
  - {<<: *stone, position: [1.3, 3.45, -1.95], size: [2.2, 0.3, 0.1]}
  - {<<: *stone, position: [1.3, 4.625, -1.95], size: [2.2, 1.55, 0.1]}
  - {<<: *stone, position: [1.3, 6.55, -1.95], size: [2.2, 0.3, 0.1]}
  - {<<: *stone, position: [1.3, 8.3, -1.95], size: [2.2, 2.6, 0.1]}
  - {<<: *stone, position: [1.3, 10.15, -1.95], size: [2.2, 0.3, 0.1]}
  - {<<: *stone, position: [1.3, 12.5, -1.95], size: [2.2, 3, 0.1]}
  - {<<: *stone, position: [1.3, 16.4, -1.95], size: [2.2, 3.2, 0.1]}
  - {<<: *stone, position: [1.3, 19.75, -1.95], size: [2.2, 2.5, 0.1]}
  # Fallen stone
  - {model: builtin:rubble, position: [-1.2, 0, -11], scale: 1.3}
