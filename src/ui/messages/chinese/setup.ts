export const setup = {
  'troupe.yml cannot turn the sandbox off. Only your own config can.':
    'troupe.yml 不能关闭沙箱，只有你自己的配置可以。',
  "{0} would reach the sandbox's own program. Use the command `env` to set it.":
    '{0} 会影响沙箱程序本身。请用 `env` 命令来设置它。',
  'The troupe.yml in {0} is new or has changed, and nothing in it runs until a person has agreed.':
    '{0} 中的 troupe.yml 是新的或已被修改，在有人同意之前，其中的内容都不会运行。',
  "Read it and agree with `troupe trust` in that repository, or in Troupe's page.":
    '请在下方阅读后点击“信任”，或运行 `troupe trust`。',
  'No person has approved the evaluator "{0}", so it is saved as a draft.':
    '还没有人批准评估器“{0}”，因此它被保存为草稿。',
  "A person can approve it with `troupe trust {0}` in that repository, or in Troupe's page.":
    '请在下方阅读后点击“批准”。',
  'Trust {0}? Its commands will run on this machine.\n{1}': '信任 {0}？其中的命令将在本机运行。\n{1}',
  'Approve the evaluator "{0}"? It will decide which edits are kept.\n{1}':
    '批准评估器“{0}”？它将决定保留哪些修改。\n{1}',
  'Likely cost: {0}': '预计开销：{0}',
  none: '无',
  'Command: {0}': '命令：{0}',
  'In the folder: {0}': '所在目录：{0}',
  'Metric: {0}, where lower is better': '指标：{0}，越低越好',
  'Metric: {0}, where higher is better': '指标：{0}，越高越好',
  'Read from: {0}': '读取自：{0}',
  'Protected files: {0}': '受保护的文件：{0}',
  'Gates: {0}': '门禁：{0}',
  'In the sandbox it gave {0}, with a standard deviation of {1}, and took {2}.':
    '在沙箱中测得 {0}，标准差为 {1}，耗时 {2}。',
  '{0} is not a file of at most 64 kB.': '{0} 不是普通文件，或超过了 64 kB。',
  'Correct it, or remove it.': '请更正或删除它。',
  '{0} cannot be set here. This file takes research.evaluatorRegistrations, arena.checks, arena.protectedGlobs and workspace.':
    '不能在这里设置 {0}。此文件只接受 research.evaluatorRegistrations、arena.checks、arena.protectedGlobs 和 workspace。',
  '{0} has no troupe.yml.': '{0} 中没有 troupe.yml。',
  '`troupe init` writes one.': '`troupe init` 可以生成一个。',
  'To approve a draft, name it: {0}.': '要批准草稿，请指明它的 ID：{0}。',
  '{0} has no draft "{1}".': '{0} 中没有草稿“{1}”。',
  'Only an evaluator that an agent drafted is approved by its id.': '只有代理起草的评估器才按 ID 批准。',
  'There is an evaluator "{0}" already.': '已经有评估器“{0}”。',
  'Use it, or give this one another id.': '请直接使用它，或换一个 ID。',
  '{0} by {1}, with about {2} of measuring.': '由 {1} 进行 {0}，测量约需 {2}。',
  'That costs about {0}, if an attempt takes {1}.': '若每次尝试消耗 {1}，费用约为 {0}。',
  'The price is not known.': '价格未知。',
  'The run stops at {0}.': '达到 {0} 时运行停止。',
  'a troupe.yml or a drafted evaluator is approved only in a terminal or the page':
    'troupe.yml 和起草的评估器只能在终端或页面中批准',
  'It has changed since it was shown to you.': '它在展示给你之后又被修改了。',
  'Read it again.': '请重新阅读。',
  'At most: {0}': '不得高于：{0}',
  'At least: {0}': '不得低于：{0}',
  'Screen: {0}': '初筛命令：{0}',
  'Hold-out: {0}, with the files: {1}': '留出集：{0}，文件：{1}',
}
