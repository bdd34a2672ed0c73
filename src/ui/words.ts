import { t } from './language.ts'

export type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'plain'

const states: Record<string, [en: string, zh: string, tone: Tone]> = {
  recovering: ['Starting', '启动中', 'busy'],
  running: ['Running', '运行中', 'busy'],
  cancelling: ['Cancelling', '取消中', 'busy'],
  quiescing: ['Stopping', '停止中', 'busy'],
  waitingForProvider: ['Waiting for the provider', '等待模型服务', 'warn'],
  waitingForDisk: ['Waiting for disk space', '等待磁盘空间', 'warn'],
  waitingForDatabase: ['Waiting for the database', '等待数据库', 'warn'],
  waitingForRepository: ['Waiting for the repository', '等待仓库', 'warn'],
  paused: ['Paused', '已暂停', 'warn'],
  interrupted: ['Interrupted', '已中断', 'warn'],
  failedClosed: ['Failed closed', '已安全停止', 'bad'],
  completed: ['Completed', '已完成', 'good'],
  failed: ['Failed', '失败', 'bad'],
  cancelled: ['Cancelled', '已取消', 'plain'],
  unknown: ['Not known', '状态未知', 'warn'],
  discarded: ['Discarded', '已丢弃', 'plain'],
  reviewing: ['Under review', '审查中', 'busy'],
  waiting: ['Waiting', '等待中', 'plain'],
  working: ['Working', '工作中', 'busy'],
  finished: ['Finished', '已完成', 'plain'],
  winner: ['Winner', '胜出', 'good'],
  improved: ['Improved', '有提升', 'good'],
  noGainShown: ['No gain shown', '未证明有提升', 'warn'],
  worse: ['Worse', '变差', 'bad'],
  unverified: ['Unverified', '未经验证', 'warn'],
  kept: ['Kept', '保留', 'good'],
  rejected: ['Rejected', '未采纳', 'plain'],
  lgtm: ['LGTM', '通过', 'good'],
  defects: ['Open defects', '有未解决的缺陷', 'bad'],
  notReviewed: ['Not reviewed', '未审查', 'warn'],
  calm: ['Calm', '充裕', 'good'],
  high: ['High', '偏高', 'warn'],
  critical: ['At the ceiling', '已达上限', 'bad'],
  proposed: ['Proposed', '待批准', 'warn'],
  applied: ['Applied', '已应用', 'good'],
  recorded: ['Recorded', '已记录', 'plain'],
  reverted: ['Reverted', '已撤销', 'plain'],
  unassessable: ['Unassessable', '无法评估', 'plain'],
}

/** Steps, roles and topics, whose English name is their id. */
const chineseWords: Record<string, string> = {
  idle: '空闲',
  recovering: '启动中',
  measuringBaseline: '测量基线',
  checkingBase: '检查基线',
  takingStock: '汇总进度',
  attempting: '尝试中',
  dispatching: '分派尝试',
  spawning: '启动尝试',
  contesting: '比赛中',
  admitting: '启动参赛者',
  allEnded: '全部结束',
  draining: '等待收尾',
  drained: '已收尾',
  outOfTime: '时间已到',
  over: '已结束',
  stopped: '已停止',
  recorded: '已记录',
  cancelling: '取消中',
  awaitingChildren: '等待子任务停止',
  endingProcesses: '结束进程',
  quiet: '已静止',
  surveying: '评估上下文',
  surveyed: '已评估',
  timing: '权衡时机',
  choosing: '选择方式',
  selecting: '筛选中',
  summarizing: '生成摘要',
  preserving: '记录原状',
  comparing: '比较改动',
  reviewingOnDemand: '按要求审查',
  choosingChange: '确定审查范围',
  planned: '已规划',
  weighing: '权衡中',
  editing: '编辑中',
  committing: '提交中',
  checking: '检查中',
  recording: '记录中',
  proposing: '提出修改',
  queueing: '排队中',
  aligning: '合并中',
  gating: '门禁检查',
  screening: '快速初筛',
  deciding: '决定下一步',
  repairing: '修复中',
  measuring: '测量中',
  confirming: '确认中',
  probing: '检验评估器',
  verifying: '最终验证中',
  executor: '执行者',
  reviewer: '审查者',
  advisor: '顾问',
  worker: '子代理',
  jev: 'Jev',
  summarizer: '摘要',
  pressure: '压力',
  compaction: '压缩',
  review: '审查',
  effort: '思考强度',
  delegation: '委派',
  plan: '计划',
  relevance: '相关性',
  remainingWork: '剩余工作',
  route: '选择模型',
  assessment: '评估',
  debugging: '调试',
  implementation: '实现',
  retrieval: '检索',
  planning: '规划',
  off: '关闭',
  always: '始终',
  decision_points: '仅在决策点',
  selection: '筛选',
  summary: '摘要',
  learning: '学习',
  reviewing: '审查中',
  consulting: '咨询中',
  raised: '已提高',
  held: '保持提高',
  resting: '常规',
  calm: '充裕',
  high: '偏高',
  critical: '已达上限',
}

export function stateWords(state: string): { text: string; tone: Tone } {
  const [en = state, zh = state, tone = 'plain'] = states[state] ?? []
  return { text: t(en, zh), tone }
}

export function word(id: string): string {
  return t(
    id.replaceAll('_', ' ').replaceAll(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`),
    chineseWords[id] ?? id,
  )
}

/** A step of a run's chart, or what the run is waiting for. */
export function stepWords(state: string): string {
  return state.startsWith('waitingFor') ? stateWords(state).text : word(state)
}

/** Why Jev gave no answer, if only a person can put that right. */
export function jevTrouble(code: string | null): string | undefined {
  const troubles: Partial<Record<string, string>> = {
    authentication: t(
      'Jev refused the key. Enter the right one in Settings.',
      'Jev 拒绝了密钥。请在设置中输入正确的密钥。',
    ),
    billing: t(
      "The account behind Jev's key has no credit. Add some, or remove the key.",
      'Jev 密钥所属的账户没有余额。请充值，或移除密钥。',
    ),
    'rate-limited': t('Jev has limited the rate of this key.', 'Jev 限制了此密钥的请求频率。'),
    'bad-proxy': t(
      'Jev cannot be reached, because HTTP_PROXY or HTTPS_PROXY is no address. Correct it, and restart dsh.',
      '无法连接 Jev，因为 HTTP_PROXY 或 HTTPS_PROXY 不是有效地址。请更正后重启 dsh。',
    ),
    unreachable: t('Jev could not be reached. Check its endpoint.', '无法连接 Jev，请检查它的地址。'),
    timeout: t('Jev did not answer in time.', 'Jev 没有及时响应。'),
  }
  if (!code?.startsWith('http-')) return troubles[code ?? '']
  return t(
    `Jev answered with HTTP ${code.slice(5)}. Check its endpoint.`,
    `Jev 返回了 HTTP ${code.slice(5)}，请检查它的地址。`,
  )
}
