import type { Input } from '../../host/web/contract.ts'
import { t } from '../language.ts'

export interface Setting {
  name: Input<'reset'>['name']
  label: string
  hint: string
  kind: 'text' | 'whole' | 'decimal' | 'switch' | 'routes' | string[]
}

const row = (name: Setting['name'], kind: Setting['kind'], label: string, hint: string): Setting => ({
  name,
  kind,
  label,
  hint,
})

/** `efforts` and `models` are those that can be chosen. */
export function settingGroups(
  efforts: string[] = [],
  models: string[] = [],
): [title: string, settings: Setting[]][] {
  return [
    [
      t('General', '通用'),
      [
        row(
          'mode',
          ['auto', 'single', 'native'],
          t('Mode', '模式'),
          t(
            'Unset and with no key, only what is free is on. auto turns on the reviewer and the rest.',
            '未设置且没有密钥时只启用免费功能。auto 会启用审查等全部功能。',
          ),
        ),
        row(
          'learning',
          ['frozen', 'auto', 'manual'],
          t('Learning', '学习'),
          t(
            'frozen only records, auto applies, and manual asks you.',
            'frozen 只记录，auto 自动应用，manual 需要你批准。',
          ),
        ),
        row(
          'adaptiveEffort',
          ['off', ...efforts],
          t('Thinking effort', '思考强度'),
          t(
            'The level for hard moments, such as high or max. off leaves it alone.',
            '困难时刻使用的强度，如 high 或 max。off 表示不调整。',
          ),
        ),
        row(
          'maxExtraUsd',
          'decimal',
          t('Most added cost', '额外费用上限'),
          t('In dollars, for each task.', '每个任务的上限，单位为美元。'),
        ),
      ],
    ],
    [
      t('Context', '上下文'),
      [
        row(
          'contextSelection',
          ['jev', 'local', 'summary'],
          t('Context selection', '上下文筛选'),
          t('jev works as local does when there is no key.', '没有密钥时，jev 等同于 local。'),
        ),
        row(
          'pressureTokens',
          'whole',
          t('Threshold', '压力阈值'),
          t('The tokens from which the context may shrink.', '上下文达到这么多 token 后可以压缩。'),
        ),
        row(
          'ceilingRatio',
          'decimal',
          t('Ceiling', '上限倍数'),
          t(
            'From this many times the threshold, it shrinks even if that does not pay.',
            '达到阈值的这个倍数后，即使不划算也会压缩。',
          ),
        ),
        row(
          'retainTokens',
          'whole',
          t('Tail', '保留末尾'),
          t('The newest tokens, which stay as they are.', '最新的这些 token 保持原样。'),
        ),
      ],
    ],
    [
      t('Reviewer and advisor', '审查者与顾问'),
      [
        row(
          'reviewBeforeFinish',
          'switch',
          t('Review changes', '审查改动'),
          t('Before a turn that changed files ends.', '在改动了文件的轮次结束前进行。'),
        ),
        row(
          'reviewerModel',
          ['same', 'auto', ...models],
          t('Reviewer', '审查者'),
          t(
            "same is the session's own model. With auto, the judge picks.",
            'same 表示会话自己的模型，auto 表示由评判者选择。',
          ),
        ),
        row(
          'reviewRounds',
          'whole',
          t('Review rounds', '审查轮数'),
          t('With more than one, fixes are reviewed too.', '多于一轮时，修复也会被审查。'),
        ),
        row(
          'advisorModel',
          ['off', 'auto', ...models],
          t('Advisor', '顾问'),
          t('A model to ask when the agent is stuck.', '代理陷入困境时咨询的模型。'),
        ),
      ],
    ],
    [
      t('Models and Jev', '模型与 Jev'),
      [
        row(
          'modelRoutes',
          'routes',
          t('Model routes', '模型路由'),
          t(
            'More models for the judge to pick from, and for you to choose above.',
            '供评判者挑选，也可在上方选用的其他模型。',
          ),
        ),
        row(
          'allowPaidModels',
          'switch',
          t('Allow paid routes', '允许付费路由'),
          t('Otherwise only those priced at zero are picked.', '否则只会选择价格为零的路由。'),
        ),
        row(
          'jevEndpoint',
          'text',
          t('Jev endpoint', 'Jev 地址'),
          t('After a change, enter the key again.', '修改后需要重新输入密钥。'),
        ),
      ],
    ],
  ]
}
