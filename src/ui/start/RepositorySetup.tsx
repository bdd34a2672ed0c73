// What the form's repository brings along: its troupe.yml, and the evaluators that an agent drafted for it.
import type { ReactElement } from 'react'
import type { Output as Answer } from '../../host/web/contract.ts'
import { useFormScope } from '../forms/Form.tsx'
import { Notice, Output } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { Confirm } from '../kit/Dialog.tsx'
import { t } from '../language.ts'
import { say } from '../messages/say.ts'
import { useAction } from '../server/actions.ts'
import { call } from '../server/api.ts'
import { everySecond, useServer } from '../server/queries.ts'

/** Undefined if the folder is no repository, or its file is not valid. The field's own message says which. */
export function useSetup(repository: string): Answer<'setup'> | undefined {
  return useServer('setup', repository.trim() === '' ? null : { repository }, { everyMs: 3 * everySecond })
    .data
}

export function RepositorySetup(): ReactElement | null {
  const repository = String(useFormScope().form.values.repository)
  const setup = useSetup(repository)
  const { run, whyNot, error } = useAction([repository, setup])
  if (setup === undefined) return null
  const { file, drafts } = setup
  return (
    <>
      {file && (
        <details key={String(file.isTrusted)} className="tr-panel" open={!file.isTrusted}>
          <summary>
            {file.isTrusted
              ? t('troupe.yml is trusted.', 'troupe.yml 已受信任。')
              : t(
                  'troupe.yml is not trusted yet, so none of its commands can run.',
                  'troupe.yml 尚未受信任，其中的命令都不会运行。',
                )}
          </summary>
          <Output text={file.shown} />
          {!file.isTrusted && (
            <Button
              small
              whyNot={whyNot}
              onClick={() => run(() => call('trust', { repository, version: file.version }))}
            >
              {t('Trust', '信任')}
            </Button>
          )}
        </details>
      )}
      {drafts.map(({ id, description, version, isApproved }) => (
        <details key={`${id} ${isApproved}`} className="tr-panel" open={!isApproved}>
          <summary>
            {isApproved
              ? t(
                  `The evaluator "${id}" was drafted by an agent, and is approved.`,
                  `评估器“${id}”由代理起草，已获批准。`,
                )
              : t(`An agent has drafted the evaluator "${id}".`, `代理起草了评估器“${id}”。`)}
          </summary>
          <Output text={say(description)} />
          <div className="tr-row">
            {!isApproved && (
              <Button
                small
                whyNot={whyNot}
                onClick={() => run(() => call('approveDraft', { repository, id, version }))}
              >
                {t('Approve', '批准')}
              </Button>
            )}
            <Confirm
              look="ghost"
              label={t('Delete', '删除')}
              question={t(`Delete the evaluator "${id}"?`, `删除评估器“${id}”？`)}
              verb={t('Delete', '删除')}
              onConfirm={() => call('deleteDraft', { repository, id })}
            />
          </div>
        </details>
      ))}
      <Notice>{error}</Notice>
    </>
  )
}
