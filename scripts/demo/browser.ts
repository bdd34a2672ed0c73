import open from 'open'
import { dsh, webRpc, webUrlOf } from '../harness/dsh.ts'
import type { Stage } from './demo.ts'

/** Serves dsh's web app until Ctrl-C, at a link that fills the demo's form in. Returns the exit code. */
export async function inBrowser(
  { demo, request, home, repository, model }: Stage,
  opensBrowser: boolean,
): Promise<number> {
  const host = dsh(['--profile', 'web', '--no-open', '--host', '127.0.0.1', '--port', '0'], {
    home,
    cwd: repository,
    model,
  })
  const url = await webUrlOf(host)
  await webRpc(url, 'workspace.create', { path: repository })

  const fields = Object.entries(request).map(([name, value]) => [name, [value].flat().join('\n')])
  const link = `${url}/#troupe/${demo.kind}?${new URLSearchParams(Object.fromEntries(fields) as Record<string, string>).toString()}`
  console.log(
    `The example is ready. Open this, and press Start:\n\n  ${link}\n\nCtrl-C stops dsh. With --terminal, the demo needs no browser.`,
  )
  if (opensBrowser) await open(link).catch(() => console.log('No browser could be opened from here.'))
  return (await host).exitCode ?? 1
}
