# dsh's adapter for other providers has no route in these tests, and is two thirds of the modules in a boot.
# The tests of the demo and the live benchmark boot with it.
- id: llm-pi-ai
  disabled: true
