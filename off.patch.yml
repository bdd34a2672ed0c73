- id: troupe
  disabled: true
