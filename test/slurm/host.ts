// A host that can be killed.
import { playedCaller, playedPorts } from '../../scripts/harness/played-host.ts'
import { toyRequest } from '../../scripts/harness/toy.ts'
import { Troupe } from '../../src/actors/runs/troupe.ts'

const { dataPath, root, settings } = JSON.parse(process.argv[2]!)
const troupe = new Troupe({ dataPath, settings, ports: playedPorts(() => () => {}) })
await troupe.start('research', { ...toyRequest, max_experiments: 1 }, playedCaller(root))
