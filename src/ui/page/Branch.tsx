import { useState, type ReactElement } from 'react'
import type { Output as Answer } from '../../host/web/contract.ts'
import { TextField } from '../forms/fields.tsx'
import { Form, FormFooter } from '../forms/Form.tsx'
import { useCheckedForm } from '../forms/use-checked-form.ts'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { Dialog } from '../kit/Dialog.tsx'
import { t } from '../language.ts'
import { sayAll } from '../messages/say.ts'
import { useDialog } from '../navigation.ts'
import { call } from '../server/api.ts'
import { titleOf, type Run } from './run.ts'

interface BranchProps {
  run: Run
  /** A contestant. */
  name?: string
}

export function Branch({ run, name }: BranchProps): ReactElement {
  const [dialog, setDialog] = useDialog()
  const own = name === undefined ? 'branch' : `branch-${name}`
  return (
    <>
      <Button small onClick={() => setDialog(own)}>
        {t('Branch', '创建分支')}
      </Button>
      {dialog === own && <BranchDialog run={run} name={name} onClose={() => setDialog(undefined)} />}
    </>
  )
}

function BranchDialog({ run, name, onClose }: BranchProps & { onClose: () => void }): ReactElement {
  const [made, setMade] = useState<Answer<'branch'>>()
  const form = useCheckedForm({
    draftKey: `branch:${run.id}:${name}`,
    defaults: { branch: '' },
    submit: ({ branch }) => call('branch', { id: run.id, name, branch: branch.trim() || undefined }),
    onDone: setMade,
  })
  const subject = name ?? titleOf(run)
  const title = t(`Make a branch of "${subject}"`, `为“${subject}”创建分支`)
  return (
    <Dialog look="question" label={title} onClose={onClose}>
      <Form of={form}>
        <h2>{title}</h2>
        <TextField
          placeholder={t('Optional', '可选')}
          code
          name="branch"
          label={t('Name of the branch', '分支名')}
        />
        <Notice tone="good">{made && t(`Made the branch ${made.name}.`, `已创建分支 ${made.name}。`)}</Notice>
        <Notice tone="warn">{sayAll(made?.notes ?? [])}</Notice>
        <FormFooter
          verb={t('Make it', '创建')}
          hint={t(
            'Its commits carry your git identity. Nothing is pushed.',
            '提交使用你的 git 身份，不会推送。',
          )}
        >
          <Button look="ghost" onClick={onClose}>
            {t('Back', '返回')}
          </Button>
        </FormFooter>
      </Form>
    </Dialog>
  )
}
