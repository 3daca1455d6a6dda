# Sunbeams from below, with a manta and circling jacks.
camera:
  position: {0: [0, -1, -7], 8: [0.6, -0.4, -6.8]}
  look_at: {0: [0.2, 4, -2.6], 8: [0.5, 4.6, -2.4]}
  fov: 88
sun: {elevation: 52, azimuth: 97}
water: {type: IB}
surface:
  wind: {speed: 3.5, direction: 20}
floor: {depth: 16}
look: {shaft_contrast: 3}
objects:
  - model: builtin:manta
    position: {0: [1.3, 3.4, -3.4], 8: [-1, 4.2, -3.1]}
    rotation: {0: [8, 0, 160], 4: [-4, -4, 165], 8: [6, 0, 172]}
  - model: builtin:whirl-4
    position: [-3, 7, -4]
    rotation: {0: [0, 0, 0], 8: [0, 0, 70]}
