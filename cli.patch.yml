# The dsh that the troupe CLI starts takes no task and serves no page.
- id: headless-startup
  disabled: true
- id: headless-runner
  disabled: true
- id: web-startup
  disabled: true
- id: webserver
  disabled: true
- id: web-runtime
  disabled: true
- id: directory-picker
  disabled: true
- id: api-gateway
  disabled: true
- id: client-hmr
  disabled: true
- id: modules
  disabled: true
- id: connection
  disabled: true
