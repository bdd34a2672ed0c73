import { useEffect, type ReactElement } from 'react'
import { DiffViewer } from '../../diff/DiffViewer.tsx'
import { Checkbox, Select } from '../../kit/inputs.tsx'
import { t } from '../../language.ts'
import { setParameters, useParameter } from '../../navigation.ts'
import type { Match } from './match.ts'

export function ContestantDiffs({ match }: { match: Match }): ReactElement {
  const entries = match.contestants.filter(({ files, setAside }) => files.length + setAside.length > 0)
  const [chosen, setChosen] = useParameter('contestant')
  const [other, setOther] = useParameter('other')
  const [setAside, setSetAside] = useParameter('set-aside')
  const includeSetAside = setAside !== ''
  const first = (entries.find(({ id }) => id === chosen) ?? entries[0])?.id
  // The first in rank is only where reading begins: a change of the ranking must not replace what is being read.
  useEffect(() => {
    if (first !== undefined && first !== chosen) setParameters({ contestant: first })
  }, [first, chosen])
  if (first === undefined)
    return (
      <p className="tr-muted">{t('No contestant has changed anything yet.', '还没有参赛者做出改动。')}</p>
    )

  const options = entries.map(({ id, model }): [string, string] => [id, `${id} · ${model}`])
  const sides = options.filter(([id]) => id === first || id === other).sort(([id]) => (id === first ? -1 : 1))
  return (
    <>
      <div className="tr-row tr-toolbar">
        <Select aria-label={t('Contestant', '参赛者')} value={first} onChange={setChosen} options={options} />
        <Select
          aria-label={t('Compare with', '对比对象')}
          value={other}
          onChange={setOther}
          options={[['', t('Compare with…', '与其他参赛者对比…')], ...options.filter(([id]) => id !== first)]}
        />
        {entries.some(({ setAside }) => setAside.length > 0) && (
          <Checkbox
            label={t('With what was set aside', '包含被搁置的改动')}
            checked={includeSetAside}
            onChange={(isOn) => setSetAside(isOn ? 'yes' : undefined)}
          />
        )}
      </div>
      <DiffViewer
        sides={sides.map(([name, title]) => ({ title, choice: { id: match.id, name, includeSetAside } }))}
      />
    </>
  )
}
