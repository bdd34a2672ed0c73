export const arena: Record<string, string> = {
  'The check `{0}` runs {1}, which git ignores or the snapshot leaves out, so no worktree would have it.':
    '检查 `{0}` 会运行 {1}，但它被 git 忽略或未纳入快照，因此任何工作树中都不会有它。',
  'Add it to git, name it in workspace.copy, or have workspace.setup or the check itself make it.':
    '请把它加入 git，或写入 workspace.copy，或让 workspace.setup 或检查本身生成它。',
  "The check `{0}` names a script in {1}, but checks run at the repository's root.":
    '检查 `{0}` 指定了 {1} 中的脚本，但检查是在仓库根目录运行的。',
  "Name it as {0}, or write the check as: sh -c 'cd {1} && …'":
    "请写成 {0}，或把检查写成：sh -c 'cd {1} && …'",
  'The checks run {0}. Changes to these are set aside, unless protected_globs frees them with !path.':
    '检查会运行 {0}。对它们的修改会被搁置，除非在“其他受保护的文件”中用 !路径 放行。',
  'No worktree has {0}, which git ignores. Unless a check builds it, name it in workspace.copy.':
    '{0} 被 git 忽略，任何工作树中都没有它。除非由检查生成，否则请把它写入 workspace.copy。',
  "The checks run at the repository's root, not in {0}.": '检查在仓库根目录运行，而不是在 {0} 中。',
  "A check names a path inside {0}, so it reads your checkout there, not the contestant's work.":
    '某项检查使用了 {0} 内的绝对路径，因此读到的是你的检出，而不是参赛者的成果。',
  "The check `{0}` names {1}, so it would judge your checkout and not a contestant's work.":
    '检查 `{0}` 指定了 {1}，因此它评判的是你的检出，而不是参赛者的成果。',
  "Write the path from the repository's root: {0}": '请从仓库根目录写起：{0}',
  'The check `{0}` {1}': '检查 `{0}` {1}',
  'Correct the command, or install its program.': '请更正命令，或安装相应的程序。',
  "a check's tests": '某项检查的测试',
  '{0} ({1}) is at work.': '{0}（{1}）开始工作。',
  'dsh could not run it. {0}': 'dsh 无法运行它。{0}',
  '{0} ({1}) could not be run. {2}': '无法运行 {0}（{1}）。{2}',
  'Fix the cause and resume the match. To go on without it, first run `troupe cancel {0} {1}`.':
    '请排除原因后继续比赛。如果不再需要 {1}，请先让它退出。',
  'The base scores {0}. {1}': '基线得分为 {0}。{1}',
  'The check `{0}` {1} on the base, and no model has been called yet.\n{2}':
    '在基线上，检查 `{0}` {1}。目前还没有调用任何模型。\n{2}',
  'If the sandbox is the cause, cancel this match, and change the check or the config. If not, resume it.':
    '如果是沙箱造成的，请取消这场比赛，并修改检查或配置。否则请继续。',
  'No contestant could work. {0}': '没有参赛者能够工作。{0}',
  'Fix the cause, then start a new match.': '请排除原因，然后开始新的比赛。',
  'The unfinished work of {0} could not be kept. {1}': '无法保留 {0} 未完成的工作。{1}',
  'The match has no contestants.': '这场比赛没有参赛者。',
  'Name two to eight, here or in arena.contestants in the config.':
    '请在这里或配置的 arena.contestants 中指定两到八名。',
  'A match needs at least one check.': '比赛至少需要一项检查。',
  "Name one, such as the repository's test command, here or in arena.checks in the config.":
    '请在这里或配置的 arena.checks 中指定一项，例如仓库的测试命令。',
  'protected_globs has {0}, so contestants may change tests and check scripts there.':
    '受保护的文件排除了 {0}，因此参赛者可以修改那里的测试和检查脚本。',
  'It was cancelled.': '它已退出比赛。',
  '{0} has already ended.': '{0} 已经结束。',
  'Show the match to see its result.': '它所在的行显示了结果。',
  '{0} was cancelled.': '{0} 已退出比赛。',
  '{0} has left no work.': '{0} 没有留下任何成果。',
  'Show the match to see where it stands.': '它所在的行显示了当前状态。',
  '{0} changed nothing.': '{0} 没有做任何改动。',
  'Name another contestant.': '请选择其他参赛者。',
  'All that {0} changed was set aside.': '{0} 的全部改动都被搁置了。',
  'Add --include-set-aside to get it anyway.': '如果仍然需要，请勾选“包含被搁置的改动”。',
  'Match {0} is {1}, and has no winner.': '比赛 {0} 的状态是“{1}”，没有胜出者。',
  'Name a contestant: {0}.': '请指定一名参赛者：{0}。',
  'Match {0} has more than one contestant "{1}".': '比赛 {0} 中有不止一名参赛者叫“{1}”。',
  'Match {0} has no contestant "{1}".': '比赛 {0} 中没有参赛者“{1}”。',
  'Name one by its id: {0}.': '请用 ID 指定：{0}。',
  'The match ended before it did.': '它还没完成，比赛就结束了。',
  'the base was not checked in time': '未能及时检查基线',
  'Final round {0}: {1}.': '最终验证第 {0} 轮：{1}。',
  'the base': '基线',
  finished: '已完成',
  failed: '失败',
  cancelled: '已取消',
  '{0} ({1}) {2}, with a provisional score of {3}.': '{0}（{1}）{2}，暂定得分为 {3}。',
  'Set aside: {0}.': '已搁置：{0}。',
  'a match': '一场比赛',
  'Its checks have run.': '它的检查已运行完毕。',
  'It was withdrawn from the match.': '它已退出比赛。',
  'There is no winner: {0}.': '没有胜出者：{0}。',
  "the base's {0}": '基线的 {0}',
  'no contestant left work that could be checked': '没有参赛者留下可检查的成果',
  'no agent finished': '没有代理完成工作',
  '{0} wins with {1}, against {2}.': '{0} 以 {1} 胜出，高于{2}。',
  'the base already passes every check, so the checks cannot tell anyone from it':
    '基线已通过全部检查，检查无法把任何人与它区分开',
  'the best score equals {0}, so the checks cannot tell anyone from it':
    '最高分等于{0}，检查无法把任何人与它区分开',
  'every contestant scores below {0}': '所有参赛者的得分都低于{0}',
  '{0} ranks first, with {1}, but its agent did not finish': '{0} 以 {1} 排名第一，但它的代理没有完成工作',
  'every check is flaky on the base, so none decides anything': '每项检查在基线上都不稳定，因此都不参与评判',
  'That leaves out {0} that both passed and failed on the base.':
    '其中不含在基线上时而通过、时而失败的 {0}。',
  'The provisional score of {0} did not hold.': '{0} 的暂定得分未经受住验证。',
  'It lacks the changes that were set aside, in {0}.': '它不包含 {0} 中被搁置的改动。',
  'With the hidden tests, the base scores {0}.': '加上隐藏测试后，基线得分 {0}。',
  'Further tests will have to decide.': '需要靠更多测试来决定胜负。',
  '{0} ({1}) failed a check, and has another try.': '{0}（{1}）未通过检查，可以再试一次。',
  'Cross-testing, with the tests of {0}.': '正在用 {0} 的测试做交叉测试。',
  'Run {0} is a match, which is extended by a text no longer than a task.':
    '运行 {0} 是比赛，追加时需要一段文字，长度上限与任务相同。',
  'Say what its contestants should do next, in quotes.': '请说明参赛者接下来该做什么，并加上引号。',
  'Match {0} has had {1} rounds, which is the most.': '比赛 {0} 已进行 {1} 轮，达到上限。',
  'Every contestant of match {0} was withdrawn.': '比赛 {0} 的所有参赛者都已退出。',
  'A person can give a higher total, with {0}.': '可以由人用 {0} 给出更高的总额。',
  'It was extended by round {0}: {1}': '已追加第 {0} 轮：{1}',
  'The hidden {0} is not in {1}.': '{1} 中没有要隐藏的 {0}。',
  "Put the tests where the checks will find them, and name each file or folder from the repository's root.":
    '请把测试放在检查能找到的位置，并从仓库根目录写出每个文件或文件夹的路径。',
  'git tracks the hidden {0}, so a contestant can read it in the history.':
    'git 跟踪着隐藏的 {0}，因此参赛者可以在历史中读到它。',
  'The hidden {0} has changed since the match began.': '隐藏的 {0} 在比赛开始后有改动。',
  'Put it back as it was and try again, or start a new match.': '请恢复原样后重试，或开始新的比赛。',
  'The base passes every check with the hidden tests in place. If they test the task, no check runs them.':
    '放入隐藏测试后，基线仍通过所有检查。如果它们测试的是这项任务，那么没有检查在运行它们。',
  'The judge was not asked, because the match had reached its {0}.': '没有询问评审，因为比赛已达到{0}。',
  'The judge took over {0}.': '评审用时超过 {0}。',
  'The judge failed: {0}': '评审失败：{0}',
  "The judge's answer named no preference.": '评审的回答没有给出选择。',
  "Name the tests' own files or folders.": '请写出测试自己的文件或文件夹。',
  'no agent finished with a change to the code': '没有代理在完成时改动了代码',
  'The win rests on the checks.': '胜出依据是检查。',
  'The win rests on the cross-tests: {0} passes {1} of {2} that the base fails.':
    '胜出依据是交叉测试：在基线未通过的 {2}中，{0} 通过了 {1} 组。',
  'The win rests on an opinion: no test parts {0}, and the judge preferred {1} in both orders.':
    '胜出依据是评审意见：测试无法区分 {0}，而评审在两种顺序下都选择了 {1}。',
  'No test shows that the task was done.': '没有测试能证明任务已完成。',
  'It fails {0} of its rivals, so read where they disagree.': '它未通过对手的 {0}，请查看它们的分歧。',
  '{0} are tied, and the smaller change was taken.': '{0} 打成平局，取了改动较小的一个。',
  '{0} wins. It passes every check, as the base does.': '{0} 胜出。它和基线一样通过了所有检查。',
  'The time ran out before the cross-tests had ended, so they count for nothing.':
    '交叉测试结束前时间已用完，因此不计入。',
  '{0} changed what existing tests expect, and only a person can accept that':
    '{0} 修改了现有测试的预期，这只能由人来接受',
  'No rival agrees with those edits.': '没有对手认同这些修改。',
  "No contestant's own tests are evidence either. Extend the match and ask for tests, or start one with hidden tests or a judge.":
    '参赛者自己的测试也都不能作为证据。请追加一轮并要求编写测试，或开始一场带隐藏测试或评审的比赛。',
  'Only its own tests put it ahead of {0}, so check that they ask for what you meant.':
    '它领先 {0} 只是靠自己的测试，请确认这些测试符合你的本意。',
  'It fails its own new tests, which are applied with it.':
    '它未通过自己新增的测试，而这些测试会随改动一起应用。',
  "They agree on that, and rank first by how many of each other's tests they pass.":
    '它们在这一点上一致，因此排在最前，并按通过对方测试的多少排序。',
  'The cross-tests rank the contestants. They give a win only to one that passes every check and a test set.':
    '交叉测试决定了排名，但只有通过所有检查和至少一组测试的参赛者才能凭它胜出。',
  'The hidden tests ran beside the unedited tests, which fail, so they had no part in the ranking. Run them after you apply.':
    '隐藏测试是和未修改的测试一起运行的，而后者会失败，所以它们没有参与排名。请在应用之后运行它们。',
  'exited with status 0, but did not run and pass all of those tests':
    '以状态 0 退出，但没有运行并通过其中的全部测试',
}
