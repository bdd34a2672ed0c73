import type { Caller, Ports } from '../../src/actors/base/ports.ts'

/** A host with no sandbox, and with the agents that it is given. */
export function portsWith(ports: Partial<Ports> = {}): Ports {
  return {
    agents: { run: () => Promise.reject(new Error('This host has no agents.')) },
    models: {
      providers: () => ['deepseek-official'],
      price: () => undefined,
      efforts: () => Promise.resolve(['low', 'high']),
      defaultEffort: () => Promise.resolve('low'),
      complete: () => Promise.resolve({ text: '' }),
    },
    sandbox: { confine: (argv) => ({ argv, wasDenied: () => false, failedToStart: () => false }) },
    secret: () => Promise.resolve(undefined),
    ...ports,
  }
}

export function callerIn(cwd: string): Caller {
  return {
    cwd,
    route: { provider: 'deepseek-official', model: 'deepseek-v4-flash' },
    rights: { sandboxMode: 'workspace-write' },
    mayWrite: () => false,
  }
}
