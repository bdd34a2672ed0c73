export const research: Record<string, string> = {
  '{0} already has an active research run: {1}.': '{0} 已有进行中的研究：{1}。',
  'Wait for it, resume it, or cancel it. A person can raise research.maxActiveRunsPerRepository.':
    '请等待、继续或取消它。也可以在配置中调高 research.maxActiveRunsPerRepository。',
  'Run {0} has the run_tag "{1}".': '运行 {0} 已使用名称“{1}”。',
  'Use a new run_tag.': '请换一个名称。',
  'Attempt {0} goes back to its proposer. {1}': '第 {0} 次尝试被退回给提出者。{1}',
  'The best was measured again, and gave {0} where it had given {1}. The evaluator is noisy, or something outside the repository has changed, so each gain is now confirmed side by side with the best.':
    '重新测量最佳结果得到 {0}，而之前是 {1}。评估器存在噪声，或仓库之外有变化，因此此后每次提升都会与最佳结果交替测量来确认。',
  'It made no edit.': '它没有做任何修改。',
  'Attempt {0} was kept in the meantime, and this one conflicts with the best in {1}.':
    '其间第 {0} 次尝试已被保留，而这次尝试与最佳结果在 {1} 中冲突。',
  'It is no better than {0}.': '它并不比 {0} 更好。',
  'Its gain of {0} is under minImprovement.': '它的提升为 {0}，低于 minImprovement。',
  'It improved on {0}.': '它优于 {0}。',
  '{0} of measurements': '{0}测量',
  'It looked better at {0}, but {1} did not bear that out.': '它起初测得 {0}，看似更好，但 {1}未能证实。',
  'It beat {0} in {1}.': '在 {1}中，它优于 {0}。',
  'It is inconclusive: the caps allowed {0} of measurements, which could not tell its gain from noise.':
    '无法下结论：上限只允许 {0}测量，不足以区分提升与噪声。',
  'It looked better, but failed when it was measured again. {0}': '它看似更好，但再次测量时失败了。{0}',
  '"{0}" cannot name a git branch.': '“{0}”不能用作 git 分支名。',
  'Use a run_tag of letters, digits and dashes.': '名称请只使用字母、数字和连字符。',
  "The run's branch would be {0}, and the branch {1} is in the way.":
    '这次运行的分支将是 {0}，但与已有分支 {1} 冲突。',
  'Use a new run_tag, rename that branch, or change research.branchPrefix.':
    '请换一个名称，或重命名那个分支。',
  "mutable_globs match no file yet, so agents can only add files. The globs start at the repository's root.":
    '目前没有文件匹配“允许修改的文件”，因此代理只能新增文件。路径从仓库根目录算起。',
  'mutable_globs name only {0}, which the evaluator protects.': '允许修改的只有 {0}，而它受评估器保护。',
  'Name the files that are being measured.': '请填写被测量的文件。',
  'The evaluator gave the same result with the mutable files spoiled, so it seems not to read them. It may load the code from your checkout, as an editable Python install does.':
    '把允许修改的文件破坏后，评估器仍给出相同结果，看来它并未读取这些文件。它可能从你的检出中加载代码，例如 Python 的可编辑安装。',
  'The evaluator runs {0}, which attempts may not change. To allow it, name the file itself in mutable_globs.':
    '评估器会运行 {0}，尝试不能修改它。如需允许，请在“允许修改的文件”中写出该文件本身。',
  'Attempts may change {0}, which the evaluator runs, so they can change how they are measured. Read the diff before you trust a gain.':
    '尝试可以修改评估器所运行的 {0}，从而改变测量方式。请先查看改动，再相信提升。',
  'Attempts may change the tests {0}, so they can weaken the gates. Read the diff before you trust a gain.':
    '尝试可以修改测试 {0}，从而削弱门禁。请先查看改动，再相信提升。',
  'It changed {0}, which the evaluator protects.': '它修改了受评估器保护的 {0}。',
  'It changed {0}, outside mutable_globs.': '它修改了 {0}，超出了允许修改的范围。',
  "It changed {0}, but the gates must run the base's tests.": '它修改了 {0}，但门禁必须运行基线的测试。',
  'It changed the scripts or the test settings in {0}, which the evaluator runs.':
    '它修改了 {0} 中评估器所用的脚本或测试设置。',
  'It is too long for the name of a branch. Give a shorter one.': '用作分支名太长了，请缩短。',
  'Name at least one file or glob that may change.': '请至少填写一个允许修改的文件或 glob。',
  'Give at most {0} models.': '模型不能超过 {0} 个。',
  'Give at most {0} characters in all.': '总共不能超过 {0} 个字符。',
  'Run {0} has kept nothing: no attempt has improved on the baseline.':
    '运行 {0} 没有保留任何结果：还没有尝试优于基线。',
  'Show the run to see what was tried.': '概览中列出了已做的尝试。',
  'Run {0} has no attempt "{1}".': '运行 {0} 没有尝试“{1}”。',
  'Name one of its {0} attempts by its number.': '请用编号指定它的 {0} 次尝试之一。',
  'Attempt {0} left no change. {1}': '第 {0} 次尝试没有留下改动。{1}',
  'Name another attempt.': '请选择其他尝试。',
  '{0}\nThe command: {1}': '{0}\n命令：{1}',
  'It is the baseline.': '这是基线。',
  'Baseline: {0} is {1}.': '基线：{0} 为 {1}。',
  'It is noisy, so each gain will be confirmed.': '它存在噪声，因此每次提升都会再确认。',
  'Extend it first, and then guide it.': '请先追加尝试，再给出指导。',
  'Guidance takes 1 to {0} characters, and this has {1}.': '指导应为 1 到 {0} 个字符，而这条有 {1} 个。',
  'Guidance: {0}': '指导：{0}',
  'The run is unchanged. Put that back as it was, or apply the result and start a new run.':
    '运行未被改动。请恢复原状，或应用结果后开始新的运行。',
  'Run {0} is {1}, not finished.': '运行 {0} 的状态是“{1}”，尚未结束。',
  'Extend it once it has ended.': '请在它结束后再追加。',
  'Run {0} has no baseline to go on from.': '运行 {0} 没有基线，无法继续。',
  'Start a new run.': '请开始新的运行。',
  'A person cancelled run {0}, and only a person can extend it.':
    '运行 {0} 由用户取消，只有用户才能追加尝试。',
  'Ask them to use `/troupe extend {0}`.': '请让用户使用 `/troupe extend {0}`。',
  'The total of attempts': '尝试总数',
  'The number of attempts': '尝试次数',
  'Apply its result, and start a new run.': '请应用它的结果，然后开始新的运行。',
  'A person can give a higher total: `troupe extend {0} {1} {2} <total>`.': '请给它更高的预算。',
  'Run {0} has reached its {1}.': '运行 {0} 已达到{1}。',
  'It was extended by {0}.': '已追加 {0}。',
  'Measuring the baseline and the best again, each in a fresh checkout.':
    '正在全新的检出中分别重新测量基线和最佳结果。',
  kept: '已保留',
  'Attempt {0} {1}': '第 {0} 次尝试{1}',
  'Attempt {0} {1} at {2}': '第 {0} 次尝试{1}，测得 {2}',
  'a research run': '一次研究',
  'Run {0} has no attempt {1}.': '运行 {0} 没有第 {1} 次尝试。',
  'Wait for it to end.': '请等待它结束。',
  'It repeats the baseline, so it was not measured again.': '它与基线相同，因此没有再次测量。',
  'It repeats attempt {0}, so it was not measured again.': '它与第 {0} 次尝试相同，因此没有再次测量。',
  'The baseline could not be measured. {0}': '无法测量基线。{0}',
  'Make the evaluator work on the unchanged repository, then start a new run.':
    '请让评估器能在未改动的仓库上正常工作，然后开始新的运行。',
  'It reached the target of {0}.': '它达到了目标值 {0}。',
  '{0} attempts in a row failed for the same kind of reason. {1}': '连续 {0} 次尝试因同类原因失败。{1}',
  'Check that the model exists and takes such requests, then resume the run.':
    '请确认该模型存在且能接受这类请求，然后继续运行。',
  'No proposer could work. {0}': '没有提出者能够工作。{0}',
  'Fix the cause, then extend the run or start a new one.': '请排除原因，然后追加尝试或开始新的运行。',
  'It made {0}, as asked.': '它按要求完成了 {0}。',
  '{0} kept nothing. {1}': '{0}都没有保留任何结果。{1}',
  'Make the evaluator load the code from its working directory, as PYTHONPATH=src does, and start a new run. If it does so already, resume this one.':
    '请让评估器从它的工作目录加载代码（例如设置 PYTHONPATH=src），然后开始新的运行。如果本来就是如此，请继续这次运行。',
  'It kept nothing in {0} in a row (patience).': '连续 {0}都没有保留任何结果，达到了连续无提升上限。',
  'What it kept did not hold.': '它保留的结果未经受住验证。',
  'What failed is the change of attempt {0}.': '未通过的是第 {0} 次尝试的改动。',
  'What failed is the change of attempts {0}.': '未通过的是第 {0} 次尝试的改动。',
  'Name a research run.': '请指定一次研究。',
  'It undid its edit, which had failed. {0}': '它撤销了失败的修改。{0}',
  'The best could not be measured. {0}': '无法测量最佳结果。{0}',
  "The hold-out's files are in no proposer's folder. A proposer that looks for them can still read the rest of the disk, including your checkout.":
    '留出集的文件不在任何提出者的目录中。但提出者若刻意寻找，仍能读取磁盘上的其他位置，包括你的检出目录。',
  "git tracks the hold-out's {0}, so a proposer can read it in the history, even by accident. Use data that was never committed.":
    'git 跟踪着留出集的 {0}，因此提出者可以从历史中读到它，甚至是无意中读到。请使用从未提交过的数据。',
  'Attempt {0} cannot be measured fairly, so it cannot be kept. {1}':
    '第 {0} 次尝试无法得到公平的测量，因此不能保留。{1}',
  'You can still apply it.': '你仍然可以应用它。',
  'Run {0} cannot verify another attempt.': '运行 {0} 无法验证其他尝试。',
  'Attempt {0} is the best already.': '第 {0} 次尝试已经是最佳结果。',
  'It was kept, until a person kept attempt {0} instead.': '它原本被保留，后来有人改为保留第 {0} 次尝试。',
  'A person kept it. Before that: {0}': '它由人手动保留。此前：{0}',
  'A person picked it on the hold-out, which flatters its value there.':
    '有人按留出集挑选了它，因此它在留出集上的数值偏乐观。',
  'A person went back to it.': '有人回退到了这次尝试。',
  'A person kept attempt {0}.': '有人手动保留了第 {0} 次尝试。',
  'Attempt {0} was kept by hand, and the evaluator fails on it.':
    '第 {0} 次尝试是手动保留的，但评估器在它上面运行失败。',
  'The baseline is outside a limit, and only a candidate within it can be kept: {0}':
    '基线超出了限制，只有符合限制的候选才能被保留：{0}',
  'The screen gave {0}, where the best gives {1}.': '初筛得到 {0}，而最佳结果为 {1}。',
  'Run {0} cannot be extended.': '无法为运行 {0} 追加尝试。',
  'One evaluation takes {0}. With {1} to go and the final verification, the run is likely to take another {2}, if a proposer takes {3}.':
    '一次评估需要 {0}。还剩 {1}和最终验证，若每个提出者用时 {3}，预计还需 {2}。',
  'Its time ceiling of {0} is likely to end the attempts sooner.': '{0} 的时间上限很可能会提前结束这些尝试。',
  'A person can give it more: `troupe extend {0} {1} {2} {3}`.': '请点击“追加尝试”，给它至少 {3} 分钟。',
  'One evaluation takes {0}, so the {1} that maxConfirmMs allows is too little to confirm any gain.':
    '一次评估需要 {0}，因此用于确认的 {1} 不足以确认任何提升。',
  "Confirming a gain takes {0}, and the run's time ceiling leaves {1}.":
    '确认一次提升需要 {0}，而运行的时间上限只剩 {1}。',
  'kept by hand': '已手动保留',
  'Left out: {0}.': '未纳入：{0}。',
  'Say what the agents should try or avoid.': '请说明代理该尝试或避免什么。',
  'Run {0} is a research run, which is extended by a number of attempts.':
    '运行 {0} 是研究运行，追加时需要给出尝试次数。',
  'Give a number. To tell its proposers something, guide it afterwards.':
    '请给出一个数字。要告诉提案者什么，请在追加之后给出指导。',
}
