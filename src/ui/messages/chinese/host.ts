export const host: Record<string, string> = {
  'is locked by another program': '被另一个程序锁定',
  'Close the program that is writing to it.': '请关闭正在写入它的程序。',
  'has no room to grow': '没有可用空间',
  'cannot be read or written': '无法读写',
  'Check that its disk works and has room.': '请确认磁盘正常且有剩余空间。',
  'is read-only': '是只读的',
  'Let this user write to it and to its folder, then try again.':
    '请授予当前用户对该文件及其文件夹的写权限，然后重试。',
  'is damaged': '已损坏',
  'Stop dsh, then restore the file from a backup or move it aside. Results stay in their repositories, under refs/troupe/.':
    '请停止 dsh，然后从备份恢复该文件或将其移走。结果仍保存在各仓库的 refs/troupe/ 下。',
  "Troupe's database, {0}, {1} ({2}).": 'Troupe 的数据库 {0} {1}（{2}）。',
  "Troupe's SQLite needs glibc 2.34 or later, and this system's is older: {0}":
    'Troupe 的 SQLite 需要 glibc 2.34 或更高版本，而本系统的版本较旧：{0}',
  'Run dsh on a newer system or in a container, such as Ubuntu 22.04, Debian 12 or RHEL 9.':
    '请在较新的系统或容器中运行 dsh，例如 Ubuntu 22.04、Debian 12 或 RHEL 9。',
  'Troupe cannot open its database, {0}: {1}.': 'Troupe 无法打开数据库 {0}：{1}。',
  'Check the free disk space and the permissions. If the file is damaged, restore it from a backup or move it aside.':
    '请检查磁盘剩余空间和权限。如果文件已损坏，请从备份恢复或将其移走。',
  '{0} has format {1}, and this Troupe reads formats up to {2}.':
    '{0} 的格式为 {1}，而当前的 Troupe 最高只能读取格式 {2}。',
  'Update dsh-troupe in this profile. The database was not changed.':
    '请更新此配置档中的 dsh-troupe。数据库未被改动。',
  'the step {0} of {1}': '{1} 的步骤 {0}',
  'the measurement {0}': '测量 {0}',
  'The evaluator': '评估器',
  'The config file has an evaluator "{0}".': '配置文件中已有评估器“{0}”。',
  'Give this one another id.': '请为它换一个 ID。',
  '{0} was refused:\n{1}': '这个值无法使用。',
  'Nothing was changed.': '没有做任何改动。',
  'The record of {0} is unreadable: {1}': '无法读取记录（{0}）：{1}',
  'Restore the database from a backup, or cancel the run.': '请从备份恢复数据库，或取消这次运行。',
  'the final comparison': '最终对比',
  'Run {0} is old, and its commits have been pruned. It can still be shown.':
    '运行 {0} 年代较久，其提交已被清理，但仍可查看。',
  'To keep later runs for longer, raise retention.days or retention.maxLogBytes in the config.':
    '如需更久地保留以后的运行，请在配置中调高 retention.days 或 retention.maxLogBytes。',
  'the verdict': '结论',
  '{0} cannot be used:\n{1}': '无法使用 {0}：\n{1}',
  'Correct it. If it computes values with !!js, use `/troupe check` in dsh.':
    '请更正。如果其中用 !!js 计算值，请在 dsh 中使用 `/troupe check`。',
  'Run {0} was not discarded.': '运行 {0} 未被丢弃。',
  '`{0} apply {1}` takes its result.': '`{0} apply {1}` 可以应用它的结果。',
  'Run {0} is {1}, which has no attempts.': '运行 {0} 是{1}，没有尝试记录。',
  'Use `{0} show {1} --json`.': '请使用 `{0} show {1} --json`。',
  'It is not {0}.': '它的状态不是 {0}。',
  'This dsh has no compaction engine that Troupe can use.': '此 dsh 没有 Troupe 可用的压缩引擎。',
  'dsh compacts by itself.': 'dsh 会自行压缩。',
  "This dsh has no sandbox that Troupe can use, and the run's commands must be confined.":
    '此 dsh 没有 Troupe 可用的沙箱，而这次运行的命令必须在沙箱中执行。',
  'Enable the sandbox and resume the run, or set workspace.sandbox to false and start a new one.':
    '请启用沙箱后继续运行，或把 workspace.sandbox 设为 false 并重新开始。',
  'there is no /troupe, though the troupe CLI works': '无法使用 /troupe，但 troupe 命令行仍可用',
  'a tool waits for the run that it starts': '工具会一直等待它启动的运行',
  'the context is left to dsh': '上下文交由 dsh 管理',
  'evaluators and checks run only with workspace.sandbox set to false':
    '只有把 workspace.sandbox 设为 false，才能运行评估器和检查',
  'sessions count as unconfined if dsh has no policy, and as read-only if its policy cannot be read':
    'dsh 没有策略时会话被视为不受限，策略无法读取时被视为只读',
  'there are no proposers, contestants or reviewers': '无法使用提出者、参赛者或审查者',
  'an interrupted contestant gets a new session': '被中断的参赛者会开始新的会话',
  'no child is started, because it would have every tool': '不会启动子代理，因为它将拥有所有工具',
  'the effort is never raised, and a run cannot name one': '思考强度不会提高，运行也不能指定思考强度',
  'no route can be checked, so none can be picked for a run or a helper':
    '无法检查路由，因此不能为运行或辅助角色选择路由',
  'the advisor cannot be asked': '无法咨询顾问',
  "Jev's key is read from the config and the environment": 'Jev 的密钥只从配置和环境变量读取',
  "children have only the profile's own tools": '子代理只有配置档自带的工具',
  'the ledger learns from reports alone': '学习账本只从报告中学习',
  'a session works in the folder that it began in': '会话始终在它开始时的文件夹中工作',
  'This dsh has no {0}. Without it, {1}.': '此 dsh 没有 {0}。缺少它时，{1}。',
  'Update dsh-troupe, or use a dsh that its docs/reference/hosts.md lists.':
    '请更新 dsh-troupe，或使用其 docs/reference/hosts.md 中列出的 dsh。',
  "Enable the row that provides {0} in the profile's cordis.patch.yml.":
    '请在配置档的 cordis.patch.yml 中启用提供 {0} 的那一行。',
  'Correct it in cordis.patch.yml. Until then, dsh runs without Troupe.':
    '请在 cordis.patch.yml 中更正。在此之前，dsh 会在没有 Troupe 的情况下运行。',
  'Troupe was unloaded.': 'Troupe 已被卸载。',
  'Try again once dsh has loaded it.': '请在 dsh 加载它之后重试。',
  '{0} was called outside a session.': '{0} 在会话之外被调用。',
  'Call it from an agent.': '请通过代理调用它。',
  'Run {0} belongs to a repository that this session may not use.': '运行 {0} 所属的仓库不允许此会话使用。',
  'Ask from a session in that repository.': '请在该仓库的会话中提出请求。',
  'Run {0} was not started by {1}.': '运行 {0} 不是由 {1} 启动的。',
  'Resume it with troupe_runs.': '请用 troupe_runs 继续它。',
  '{0} needs a run_id.': '{0} 需要 run_id。',
  'The action list shows the ids.': 'list 操作会列出这些 ID。',
}
