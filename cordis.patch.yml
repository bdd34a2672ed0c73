- insert:
    - id: troupe
      name: dsh-troupe
