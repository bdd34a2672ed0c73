export const commands: Record<string, string> = {
  'A process of this run may still be alive (pid {0}), and Troupe could not end it.':
    '这次运行可能仍有进程存活（pid {0}），Troupe 无法结束它。',
  'End it yourself if it is, then resume the run. Cancelling releases the run regardless.':
    '如果它仍在运行，请手动结束，然后继续运行。取消则会直接释放这次运行。',
  '{0} is a batch file, so cmd.exe would act on the symbols in {1}.':
    '{0} 是批处理文件，cmd.exe 会解释 {1} 中的符号。',
  'Put the command in a script, such as one in package.json, and name the script.':
    '请把命令写进脚本（例如 package.json 中的脚本），并填写该脚本。',
  'The session or the worktree of {0} is gone, so it starts a new session.':
    '{0} 的会话或工作树已不存在，因此开始新的会话。',
  'its {0}': '它自己的{0}',
  "the run's {0}": '整次运行的{0}',
  'Fix the cause and resume the run, or cancel it.': '请排除原因后继续运行，或取消它。',
  '{0} filled the disk with a file, which was deleted.': '{0} 写入的文件占满了磁盘，该文件已被删除。',
  "The model's provider failed: {0}": '模型服务出错：{0}',
  'no message': '没有消息',
  "The model's reply was cut off at its token limit.": '模型的回复达到 token 上限，被截断了。',
  'The agent was stopped at {0}.': '代理因达到{0}而被停止。',
  'could not run, because {0}': '无法运行，因为{0}',
  'The run has no log "{0}".': '这次运行没有日志“{0}”。',
  'To keep logs for longer, raise retention.days or retention.maxLogBytes in the config.':
    '如需更久地保留日志，请在配置中调高 retention.days 或 retention.maxLogBytes。',
  'The sandbox may have denied it: commands can write only to their worktree and the temporary folder. Only the config file can lift that, with `sandbox: false`.':
    '可能是沙箱拒绝了它：命令只能写入自己的工作树和临时文件夹。只有在配置文件中设置 `sandbox: false` 才能解除限制。',
  'filled the disk': '占满了磁盘',
  'The end of its stderr:\n{0}': '标准错误输出的末尾：\n{0}',
  'could not be started, as it was not found or cannot be run ({0})': '无法启动，程序不存在或不可执行（{0}）',
  'timed out after {0}': '在 {0} 后超时',
  'was killed by {0}': '被 {0} 终止',
  'could not be started, as it was not found or cannot be run (exit status {0})':
    '无法启动，程序不存在或不可执行（退出状态 {0}）',
  'exited with status {0}': '以状态 {0} 退出',
  'the commit cannot be checked out': '无法检出该提交',
  'dsh was not running for {0} of a command, so that command runs again.':
    '某条命令执行期间 dsh 停顿了 {0}，因此该命令将重新运行。',
  'Starting again from empty caches. {0}': '从空缓存重新开始。{0}',
  'is not answering': '没有响应',
  "Check the provider's status.": '请检查模型服务的状态。',
  'refused the key or the account': '拒绝了密钥或账户',
  "Check the provider's key, balance and status, then resume the run. A match can also go on without a contestant that you cancel.":
    '请检查模型服务的密钥、余额和状态，然后继续运行。在比赛中，也可以让该参赛者退出后继续。',
  'The provider {0} {1} for {2}. {3}': '提供方 {0} {1}（模型 {2}）。{3}',
  'Its worktree was deleted.': '它的工作树被删除了。',
  'Left out of the commit of {0}: {1}.': '未纳入 {0} 的提交：{1}。',
  'Its edit could not be captured. {0}': '无法获取它的修改。{0}',
  'The setup command `{0}` {1}': '准备命令 `{0}` {1}',
  'Fix the cause and resume the run.': '请排除原因后继续运行。',
  'exited with status 0, but its own report says that tests failed':
    '以状态 0 退出，但它自己的报告显示有测试失败',
  'ran no tests': '没有运行任何测试',
  'exited with status 0, but {0}': '以状态 0 退出，但{0}',
  "ran {0} of the base's {1}": '只运行了基线 {1}中的 {0} 个',
  'printed no test report, though the base did': '没有输出测试报告，而基线输出了',
  "did not run the base's {0}": '没有运行基线中的 {0}',
  'ran none of the tests in {0}': '没有运行 {0} 中的任何测试',
  'stopped before its tests had finished': '在测试结束前就停止了',
  'The end of its stdout:\n{0}': '标准输出的末尾：\n{0}',
}
