import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { execa } from 'execa'
import { chromium, type Browser } from 'playwright-core'

/** The headless shell does the same in less time. */
const shell = 'chromium-headless-shell'
const names = [shell, 'chromium', 'chromium-browser', 'google-chrome']
const onMacOs = ['Chromium', 'Google Chrome'].map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`)

function find(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)))
  return [process.env.CHROMIUM ?? '', ...onPath, ...onMacOs].find((path) => existsSync(path))
}

/** With apt, as root or through a sudo that asks for no password. Anywhere else, the tests say what to install. */
export async function installChromium(): Promise<void> {
  if (find() !== undefined) return
  const script = `export DEBIAN_FRONTEND=noninteractive; apt-get update -q && { apt-get install -y -q ${shell} || apt-get install -y -q chromium; }`
  if (process.getuid?.() === 0) await execa('sh', ['-c', script], { reject: false })
  else await execa('sudo', ['-n', 'sh', '-c', script], { reject: false })
}

/** It can reach only loopback. */
export function launchChromium(): Promise<Browser> {
  const executablePath = find()
  const args = [
    '--disable-quic',
    '--disable-gpu',
    '--disable-background-networking',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ]
  if (executablePath !== undefined) return chromium.launch({ executablePath, args })
  throw new Error(
    'These tests need Chromium. Install it (`apt-get install chromium`, or Chrome on macOS), or name its program in CHROMIUM.',
  )
}
