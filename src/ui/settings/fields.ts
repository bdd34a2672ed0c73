import type { Input } from '../../host/web/contract.ts'
import { t } from '../language.ts'

export interface Setting {
  name: Input<'reset'>['name']
  label: string
  hint: string
  kind: 'text' | 'number' | 'switch' | 'routes' | string[]
}

const row = (name: Setting['name'], kind: Setting['kind'], label: string, hint: string): Setting => ({
  name,
  kind,
  label,
  hint,
})

export function settingGroups(): [title: string, settings: Setting[]][] {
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
          'text',
          t('Thinking effort', '思考强度'),
          t(
            'The level for hard moments, such as high or max. off leaves it alone.',
            '困难时刻使用的强度，如 high 或 max。off 表示不调整。',
          ),
        ),
        row(
          'maxExtraUsd',
          'number',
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
          'number',
          t('Threshold', '压力阈值'),
          t('The tokens from which the context may shrink.', '上下文达到这么多 token 后可以压缩。'),
        ),
        row(
          'ceilingRatio',
          'number',
          t('Ceiling', '上限倍数'),
          t('At this many times the threshold, it must.', '达到阈值的这个倍数时必须压缩。'),
        ),
        row(
          'retainTokens',
          'number',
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
          'text',
          t('Reviewer', '审查者'),
          t("same, auto or a model's id.", 'same、auto 或模型 ID。'),
        ),
        row(
          'reviewRounds',
          'number',
          t('Review rounds', '审查轮数'),
          t('With more than one, fixes are reviewed too.', '多于一轮时，修复也会被审查。'),
        ),
        row(
          'advisorModel',
          'text',
          t('Advisor', '顾问'),
          t("off, auto or a model's id.", 'off、auto 或模型 ID。'),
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
            'For the judge to pick from, as model = provider, with commas between.',
            '供评判者选择，格式为 模型 = 提供方，用逗号分隔。',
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
