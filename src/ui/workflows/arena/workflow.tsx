import { t } from '../../language.ts'
import { isFinal } from '../../page/run.ts'
import type { WorkflowViews } from '../contract.ts'
import { ContestantDiffs } from './ContestantDiffs.tsx'
import type { Match } from './match.ts'
import { MatchForm } from './MatchForm.tsx'
import { MatchView } from './MatchView.tsx'
import { NextRound } from './NextRound.tsx'

export const arena: WorkflowViews<Match> = {
  words: () => ({
    kind: t('match', '比赛'),
    title: t('Match', '比赛'),
    newRun: t('New match', '新建比赛'),
    welcome: {
      title: t('Let models compete', '让模型同台竞技'),
      text: t(
        'Give one task to several models. Your own tests pick the winner. This is the place to start: it needs only a test command.',
        '把同一个任务交给多个模型，由你的测试决出胜者。建议从这里开始：只需要一条测试命令。',
      ),
      action: t('Start a match', '开始比赛'),
    },
  }),
  toolName: 'arena',
  dataFormats: [],
  conclusion: ({ verdict }) => verdict,
  Form: MatchForm,
  Overview: MatchView,
  Actions: ({ run }) => <>{isFinal(run) && <NextRound match={run} />}</>,
  Changes: ({ run }) => <ContestantDiffs match={run} />,
}
