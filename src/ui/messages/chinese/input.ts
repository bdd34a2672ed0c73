export const input: Record<string, string> = {
  "{0} {1}, but commands run without a shell. Put it in a script and name the script here, or write it as sh -c '…'.":
    "{0} {1}，但命令不经过 shell 运行。请把它写进脚本并在这里填写该脚本，或写成 sh -c '…'。",
  'has several lines': '包含多行',
  'uses "{0}"': '使用了“{0}”',
  '{0} has a quote that is never closed. Close it.': '{0} 中有未闭合的引号，请补全。',
  'sets a variable': '设置了变量',
  'The command is empty. Name a program and its arguments.': '命令为空。请填写程序及其参数。',
  'Free some disk space.': '请释放一些磁盘空间。',
  'The disk is full ({0}).': '磁盘已满（{0}）。',
  'Fill this in.': '请填写此项。',
  'Give a whole number.': '请填写整数。',
  'Write a plain number, with no separator for thousands and no unit.':
    '请输入纯数字，不要带千位分隔符或单位。',
  'This number is too large.': '这个数太大了。',
  'This is the wrong kind of value.': '这个值的类型不对。',
  'Give at least {0}.': '至少需要 {0} 项。',
  'Give a number of {0} or more.': '请填写不小于 {0} 的数。',
  'Give a number above {0}.': '请填写大于 {0} 的数。',
  'Give at most {0}.': '不能超过 {0}。',
  'Choose one of: {0}.': '请从以下选项中选择：{0}。',
  'Give the whole address, beginning with https://.': '请填写以 https:// 开头的完整地址。',
  'There is no such field: {0}.': '没有这个字段：{0}。',
  '{0} and {1} more': '{0}，以及另外 {1} 项',
  'The arguments are not valid:\n{0}': '有些值无法使用。',
  'Correct them and try {0} again.': '请更正后重试。',
  'Give a weight from {0} to {1}.': '权重应在 {0} 到 {1} 之间。',
  'Give at most {0} checks.': '检查不能超过 {0} 项。',
  'max_usd cannot be kept, because {0}/{1} has no known price.':
    '{0}/{1} 的价格未知，因此无法按美元控制预算。',
  'Use max_tokens instead. A person can add the price under `prices` in the config.':
    '请改用 token 预算，或在配置的 `prices` 下添加价格。',
  '{0} is {1}, above the cap of {2}.': '{1} 超过了上限 {2}。',
  'Lower it. A person can raise {0} in the config.': '请调低，或在配置中调高 {0}。',
  'Give at most {0} entries.': '不能超过 {0} 项。',
  'Give at most {0} characters.': '不能超过 {0} 个字符。',
  "{0} is outside the repository. Write it relative to the repository's root.":
    '{0} 在仓库之外。请使用相对于仓库根目录的路径。',
  'This session neither works in {0} nor may write to it.': '此会话既不在 {0} 中工作，也无权写入它。',
  'Start a session in that repository, and ask again there.': '请在该仓库中开始会话，并在那里重新提出请求。',
  'This session is read-only, and a run gets no more rights than the session that starts it.':
    '此会话是只读的，而运行的权限不会超过启动它的会话。',
  'Switch the session to workspace-write.': '请把会话切换为 workspace-write。',
  '{0} does not support the effort "{1}".': '{0} 不支持思考强度“{1}”。',
  'Leave the effort out.': '请使用默认思考强度。',
  'A run resumes as it was started, and these arguments differ: {0}.':
    '运行只能按启动时的参数继续，而这些参数不同：{0}。',
  'The run is unchanged. Call again with only resume_run_id.':
    '运行未被改动。请只带 resume_run_id 重新调用。',
  "No file matches {0}. Paths start at the repository's root.": '没有文件匹配 {0}。路径从仓库根目录算起。',
  'There is no chart "{0}".': '没有状态图“{0}”。',
  'Another evaluator has this id.': '已有评估器使用此 ID。',
  "Give the folder's whole path.": '请填写文件夹的完整路径。',
  'This dsh has no store for credentials.': '此 dsh 没有凭据存储。',
  'Give the key as turn.apiKey in the config, or as JEV_API_KEY.':
    '请在配置的 turn.apiKey 或环境变量 JEV_API_KEY 中提供密钥。',
  'A key has no spaces, and only ASCII characters.': '密钥不能有空格，且只能包含 ASCII 字符。',
}
