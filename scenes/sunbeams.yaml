# Sunbeams from below, with a manta and circling jacks.
camera:
  position: {0: [0, -1, -6], 8: [0.5, -0.6, -5.8]}
  look_at: {0: [0.1, 4, -0.4], 8: [0.3, 4.4, -0.2]}
  fov: 92
sun: {elevation: 46, azimuth: 108}
water: {type: IA, turbidity: 16}
surface:
  wind: {speed: 3.5, direction: 20, shortest: 0.25}
floor: none
look: {white_balance: 0.3, shaft_contrast: 3, exposure: -0.25}
objects:
  - model: builtin:manta
    position: {0: [1.2, 1.7, -2.2], 8: [-0.9, 2.3, -2]}
    rotation: {0: [14, -6, 145], 4: [24, -2, 152], 8: [12, 0, 160]}
  - model: builtin:whirl-4
    position: [-3, 3.4, -1.6]
    rotation: [0, 0, {0: 0, 8: 70}]
