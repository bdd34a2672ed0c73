packages: ['.']

# Makes `pnpm start` and `pnpm test` install what they need first.
verifyDepsBeforeRun: install

# dsh 0.1.0-rc.8 does not boot on the newer Cordis releases that its ranges admit.
overrides:
  '@deepseek-ai/cordis': 4.0.1
  '@deepseek-ai/cordis-plugin-group': 1.0.1
  '@deepseek-ai/cordis-plugin-hmr': 1.0.16
  '@deepseek-ai/cordis-plugin-include': 1.0.6
  '@deepseek-ai/cordis-plugin-loader': 1.0.2
  '@deepseek-ai/cordis-plugin-timer': 1.1.3

# Only the pinned Node needs its install script. The rest ship prebuilt, so no compiler is needed.
allowBuilds:
  node: true
  '@deepseek-ai/dsh-subprocess-local': false
  '@google/genai': false
  better-sqlite3: false
  esbuild: false
  koffi: false
  node-pty: false
  protobufjs: false
