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
const chinese: Record<string, string> = {
  idle: '空闲',
  editing: '编辑中',
  committing: '提交中',
  checking: '检查中',
  recording: '记录中',
  proposing: '提出修改',
  queueing: '排队中',
  aligning: '合并中',
  gating: '门禁检查',
  repairing: '修复中',
  measuring: '测量中',
  confirming: '确认中',
  probing: '检验评估器',
  verifying: '最终验证中',
  executor: '执行者',
  reviewer: '审查者',
  advisor: '顾问',
  worker: '子代理',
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
    chinese[id] ?? id,
  )
}
