export const measuring: Record<string, string> = {
  'The protected {0} changed while the evaluator ran. If that is its output, it must go outside evaluatorFiles.':
    '评估器运行期间，受保护的 {0} 发生了变化。如果那是它的输出，请不要把它列入评估器文件。',
  'The gate `{0}` {1}.': '门禁 `{0}` {1}。',
  "a person adds one in Troupe's web page, or under research.evaluatorRegistrations, in the row `id: troupe` of the profile's cordis.patch.yml":
    '请点击“新建评估器”添加',
  'No evaluator has the id "{0}".': '没有 ID 为“{0}”的评估器。',
  'None is registered: {0}. An agent can draft one with draft_evaluator.': '还没有任何评估器：{0}。',
  'Use one of: {0}. Otherwise {1}.': '请使用以下之一：{0}。如果都不合适，{1}。',
  'The evaluator "{0}" names {1}, which {2} does not have.': '评估器“{0}”指定了 {1}，但 {2} 中没有。',
  "Check that this is the right repository, and that the registration's paths start at its root.":
    '请确认仓库无误，且评估器的路径从仓库根目录算起。',
  'The evaluator names a path inside {0}, so it reads your checkout there, not the candidate. Make the path relative.':
    '评估器使用了 {0} 内的绝对路径，因此读到的是你的检出，而不是候选。请改用相对路径。',
  'Put it back as it was and resume the run, or cancel the run and start a new one.':
    '请恢复原状后继续运行，或取消这次运行并重新开始。',
  'The evaluator "{0}" is not registered in this dsh profile.': '此 dsh 配置档中没有注册评估器“{0}”。',
  'Register it as it was and resume the run, or resume it in the profile that started it.':
    '请按原样注册后继续运行，或在启动它的配置档中继续。',
  'The registration of the evaluator "{0}" has changed: {1}.': '评估器“{0}”的定义已改变：{1}。',
  "The evaluator's {0} has changed since the run began.": '评估器的 {0} 在运行开始后发生了变化。',
  'its checkout could not be set up': '无法准备它的检出',
  base: '基线',
  result: '结果',
  'The result cannot be verified, because the base no longer passes either. {0}':
    '无法验证结果，因为基线现在也无法通过。{0}',
  'Fix the cause, and resume the run.': '请排除原因，然后继续运行。',
  'The base could not be set up. {0}': '无法准备基线。{0}',
  'Compare {0} with {1}, by {2}.': '用 {2} 对比 {0} 与 {1}。',
  'the working tree': '工作区',
  "The two sides have the submodule {0} at different commits, and both would be measured with your checkout's copy.":
    '两侧的子模块 {0} 指向不同的提交，但测量时都会使用你检出中的副本。',
  "Compare two commits that agree on it, or compare within the submodule's own repository.":
    '请对比该子模块一致的两个提交，或在子模块自己的仓库中对比。',
  "The two sides have the same files, once both have the working tree's evaluator files.":
    '换上工作区的评估器文件后，两侧的文件完全相同。',
  "The evaluator's command names {0}, which differs between the sides. If it is the benchmark and not the code under test, add it to evaluatorFiles, or name it with --protect.":
    '评估器的命令用到了 {0}，而它在两侧并不相同。如果它是基准程序而不是被测代码，请把它列入评估器文件。',
  "{0} differs between the sides, but both use the dependencies that you have installed. Set workspace.setup to install each side's own.":
    '{0} 在两侧不同，但两侧都使用你已安装的依赖。请设置 workspace.setup，为每一侧安装各自的依赖。',
  '"{0}" names no commit in {1}.': '{1} 中没有“{0}”所指的提交。',
  'Name one branch, tag or commit that the repository has. A remote branch needs its remote, as in origin/main.':
    '请填写仓库中已有的一个分支、标签或提交。远程分支需要带上远程名，例如 origin/main。',
  'a comparison': '一次对比',
  'A comparison has one change, from its base to its candidate.': '对比只有一项改动，即从基线到候选。',
  'Leave out "{0}".': '请不要指定“{0}”。',
  'Run {0} is a comparison, which changes nothing and so has nothing to apply.':
    '运行 {0} 是一次对比，不会做任何改动，因此没有可应用的内容。',
  'Use git to check out or merge the side that you want.': '请用 git 检出或合并你想要的那一侧。',
  'Fix the cause, then compare again.': '请排除原因，然后重新对比。',
  "The output has {0} {1} times, where the base's has it once, so the evaluator's own value is not known.":
    '{0} 在输出中出现了 {1} 次，而基线的输出中只有一次，因此无法确定评估器自己给出的值。',
  "The output has {0} in another form than the base's, so it may not come from the evaluator.":
    '输出中 {0} 的形式与基线不同，因此可能不是评估器给出的。',
  'The evaluator must end its output with {{0}: <a finite number>}, but {1}':
    '评估器的输出必须以 {{0}: <有限的数>} 结尾，但{1}',
  'its value was: {0}': '它的值是：{0}',
  'The evaluator must print "{0}: <a finite number>" or "METRIC {1}=<a finite number>" on a line of its own, but {2}':
    '评估器必须单独用一行输出“{0}: <有限的数>”或“METRIC {1}=<有限的数>”，但{2}',
  'it printed nothing': '它没有任何输出',
  'its last line was: {0}': '它的最后一行是：{0}',
  best: '最佳结果',
  candidate: '候选',
  'The {0} is better than the base.': '{0}优于基线。',
  'The {0} is worse than the base.': '{0}比基线更差。',
  'Both sides have the same files, so any difference is noise.': '两侧的文件完全相同，任何差异都是噪声。',
  'The {0} failed a gate in a fresh checkout.': '{0}在全新的检出中未通过门禁。',
  'The {0} failed in {1} of its {2}.': '{0}在 {2}中失败了 {1} 次。',
  'The base failed in {0} of its {1}, so the two could not be compared.':
    '基线在 {1}中失败了 {0} 次，因此无法对比。',
  'Too few pairs were measured in time to give an interval. Raise maxConfirmMs, or the time limit.':
    '时限内完成的测量对太少，无法给出区间。请调高 maxConfirmMs 或时间上限。',
  'The {0} is better only with what its own earlier run left in the caches.':
    '{0}只有借助它先前运行留下的缓存才更好。',
  'The measurements cannot tell the {0} from the base.': '测量无法区分{0}与基线。',
  'Noise alone gives such a difference in {0} of comparisons, and a verdict allows {1}.':
    '仅凭噪声，就有 {0} 的对比会出现这样的差异，而下结论最多允许 {1}。',
  'The {0} is better, but is not shown to reach minImprovement.': '{0}更好，但未能证明达到 minImprovement。',
  'The two sides have different scripts for the evaluator in {0}, so they would not run the same benchmark.':
    '两侧的 {0} 中评估器所用的脚本不同，因此运行的不是同一个基准程序。',
  "To give both your working tree's {0}, add it to evaluatorFiles, or name it with --protect.":
    '要让两侧都使用你工作区中的 {0}，请把它列入评估器文件。',
  'The screen': '初筛命令',
  'The hold-out': '留出集命令',
  '{0} has a limit, but cannot be checked. {1}': '{0} 设有限制，但无法检查。{1}',
  'A hold-out run of the {0}': '{0}的一次留出集运行',
  'A final run of the {0}': '{0}的一次最终运行',
  '{0} gave {1}.': '{0}得到 {1}。',
  '{0} failed. {1}': '{0}失败了。{1}',
  '{0} is {1}, above its limit of {2}.': '{0} 为 {1}，高于其上限 {2}。',
  '{0} is {1}, below its limit of {2}.': '{0} 为 {1}，低于其下限 {2}。',
  'The {0} is outside a limit: {1}': '{0}超出了限制：{1}',
  'The gain did not show on the hold-out.': '提升未能在留出集上得到证实。',
  'It was not printed.': '它没有被输出。',
  "The evaluator's {0} has changed since run {1}, so its values may differ from that run's.":
    '评估器的 {0} 在运行 {1} 之后有改动，因此数值可能与那次运行不同。',
  'The hold-out names no files, so nothing is hidden from the proposers. If its data is in the repository, name it in holdout.files, or with --holdout-file.':
    '留出集没有指定文件，因此没有任何内容对提案者隐藏。如果它的数据在仓库里，请写入 holdout.files，或使用 --holdout-file。',
  'Keep another attempt, or 0 for the baseline, and resume the run.':
    '请保留另一次尝试（0 表示基线），然后继续运行。',
  '{0} is to be hidden, but a link makes it the same as {1}, which is not.':
    '{0} 需要隐藏，但它通过链接指向未隐藏的 {1}。',
  'Hide {0} as well.': '请把 {0} 也隐藏。',
  '{0} holds hidden files, so each of its other entries is a link in the worktrees. A program that does not follow links, such as find, misses them. If yours is one, move the hidden files out of that folder.':
    '{0} 中有隐藏文件，因此它的其他条目在工作树中都是链接。不跟随链接的程序（如 find）会漏掉它们。如果你的程序是这样，请把隐藏文件移出该文件夹。',
  'workspace.setup makes a link that shows the hidden {0} in every worktree.':
    'workspace.setup 创建的链接会让隐藏的 {0} 出现在每个工作树中。',
  'Move the hidden files out of the linked folder, and start a new run.':
    '请把隐藏文件移出被链接的文件夹，然后开始新的运行。',
  'On the hold-out, {0}': '在留出集上，{0}',
  'Two slots have the same variables, so they would be the same slot.':
    '两个槽位的变量相同，它们其实是同一个槽位。',
  'Troupe sets or needs this option itself. Leave it out.': '这个选项由 Troupe 自己设置或使用，请去掉它。',
  'The evaluator "{0}" has both slots and a Slurm runner.': '评估器“{0}”同时设置了槽位和 Slurm 执行器。',
  'Leave out slots. Slurm gives each job its GPUs, if the options ask for them.':
    '请去掉 slots。只要选项中申请了 GPU，Slurm 会为每个作业分配。',
  "Slurm's {0} is not on the PATH.": 'PATH 中没有 Slurm 的 {0}。',
  'Run dsh on a machine that can submit jobs, or take the runner out of the config.':
    '请在能提交作业的机器上运行 dsh，或从配置中去掉 runner。',
  'Slurm did not accept the job: {0}': 'Slurm 没有接受作业：{0}',
  "Check the runner's options, and that the cluster is up.": '请检查 runner 的选项，并确认集群正在运行。',
  'runner.directory cannot be used: {0}': '无法使用 runner.directory：{0}',
  'Name a folder that you and the nodes can write to.': '请指定一个你和各节点都能写入的文件夹。',
  "Slurm has lost one command's job {0} times.": '同一条命令的作业已被 Slurm 丢失 {0} 次。',
  "ran into its Slurm job's time limit": '达到了 Slurm 作业的时间上限',
  "ran out of its Slurm job's memory": '耗尽了 Slurm 作业的内存',
  'The job {0} was lost ({1}), so its command runs again, from a clean checkout.':
    '作业 {0} 已丢失（{1}），它的命令将在干净的检出中重新运行。',
  'The job {0} was cancelled outside Troupe.': '作业 {0} 在 Troupe 之外被取消了。',
  'Resume the run to submit it again.': '继续运行即可重新提交。',
  'The job {0} ended, and left no result in {1}. Every node must be able to write there. {2}':
    '作业 {0} 已结束，但没有在 {1} 中留下结果。每个节点都必须能写入那里。{2}',
  'Fix the cause and resume the run, or start a new one with another runner.directory.':
    '请排除原因后继续运行，或换一个 runner.directory 开始新的运行。',
  "The node {0} cannot give dsh's sandbox. To run without it, set `sandbox: false` in your config. {1}":
    '节点 {0} 无法提供 dsh 的沙箱。要在没有沙箱的情况下运行，请在配置中设置 `sandbox: false`。{1}',
  'Slurm has not ended the jobs {0}. {1}': 'Slurm 尚未结束作业 {0}。{1}',
  'End them with scancel, then resume the run. Cancelling releases the run regardless.':
    '请用 scancel 结束它们，然后继续运行。取消则会直接释放这次运行。',
  'Slurm has not answered for {0}: {1}': 'Slurm 已有 {0} 没有响应：{1}',
  'Resume the run once it does. Its jobs go on meanwhile.': '等它恢复后请继续运行。在此期间作业照常进行。',
  'Slurm reads % and a backslash in a path as a pattern. Name another folder.':
    'Slurm 会把路径中的 % 和反斜杠当作模式，请换一个文件夹。',
  'Write each variable as NAME=value, as in CUDA_VISIBLE_DEVICES=0.':
    '请把每个变量写成 NAME=value，例如 CUDA_VISIBLE_DEVICES=0。',
}
