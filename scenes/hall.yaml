# A foggy hall, with sunbeams through its roof.
camera:
  position: [0.8, -9, -9.4]
  look_at: [0, 4, -7.2]
  fov: 80
sun: {elevation: 50, azimuth: 40}
water: {type: fog}
floor: {depth: 11, albedo: [0.5, 0.45, 0.38]}
objects:
  - {model: builtin:column, position: [-3, 0, -11]}
  - {model: builtin:column, position: [-3, 4, -11]}
  - {model: builtin:arch, position: [-3, 2, -5], rotation: [0, 0, 90]}
