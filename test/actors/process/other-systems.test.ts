// What differs on Windows and macOS, against stand-ins.
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { writeFiles } from '../../../scripts/harness/repository.ts'
import { commandLineSchema } from '../../../src/actors/base/command-line.ts'
import { withProgramFile } from '../../../src/actors/process/windows-program.ts'
import { scratchFolder } from '../../support/scratch.ts'

function onWindows() {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32')
  onTestFinished(() => platform.mockRestore())
}

test.each([
  [
    '.venv\\Scripts\\python.exe -m pytest tests\\unit',
    ['.venv\\Scripts\\python.exe', '-m', 'pytest', 'tests\\unit'],
  ],
  [
    '"C:\\Program Files\\x.exe" "out\\" src\\ \\\\host\\share',
    ['C:\\Program Files\\x.exe', 'out\\', 'src\\', '\\\\host\\share'],
  ],
  [`x 'a\\b' "it's\\here"`, ['x', 'a\\b', "it's\\here"]],
])('on Windows, %s keeps its backslashes', (line, argv) => {
  onWindows()
  expect(commandLineSchema.parse(line)).toEqual(argv)
})

test('on Windows, a program is named by its file', () => {
  const folder = scratchFolder()
  writeFiles(folder, { 'bin/npm': '', 'bin/npm.cmd': '', 'bin/node.exe': '', 'tools/run.bat': '' })
  const env = { Path: `${join(folder, 'none')};${join(folder, 'bin')}`, PATHEXT: '.EXE;.BAT;.CMD' }
  const resolved = (...argv: string[]) => withProgramFile(argv, folder, env)
  expect(resolved('npm', 'test')).toEqual([join(folder, 'bin/npm.cmd'), 'test'])
  expect(resolved('node', 'a&b')).toEqual([join(folder, 'bin/node.exe'), 'a&b'])
  expect(resolved('tools/run')).toEqual([join(folder, 'tools/run.bat')])
  expect(resolved('absent')).toEqual(['absent'])
  expect(() => resolved('npm', 'a&b')).toThrow('cmd.exe would act on')
})
