import { join } from 'node:path'
import { PassThrough } from 'node:stream'
import { text } from 'node:stream/consumers'
import { runStandalone } from '../../src/host/cli/standalone.ts'

/** The CLI within the test's own process, which spares a start of Node at each call. It cannot follow a run. */
export const cliIn =
  (home: string, cwd = home) =>
  async (...args: string[]) => {
    const [stdout, stderr] = [new PassThrough(), new PassThrough()]
    const exitCode = await runStandalone(args, { dataPath: join(home, 'troupe'), cwd, stdout, stderr })
    const read = async (stream: PassThrough) => (await text(stream.end())).replace(/\n$/, '')
    return { exitCode, stdout: await read(stdout), stderr: await read(stderr) }
  }
