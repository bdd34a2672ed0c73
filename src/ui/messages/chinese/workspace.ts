export const workspace: Record<string, string> = {
  'An apply of another result of run {0} was interrupted.': '应用运行 {0} 的另一个结果时被中断了。',
  'Nothing was changed. Take that one back with `apply --undo`, then run this command again.':
    '没有做任何改动。请先点击“撤销”，再重新应用。',
  'The working tree already holds this result.': '工作区中已经有这个结果了。',
  'The working tree no longer holds this result.': '工作区中已没有这个结果。',
  'Run {0} is not applied, so there is nothing to undo.': '运行 {0} 尚未应用，没有可撤销的内容。',
  'You have committed the result of run {0}, and there is no later apply to undo.':
    '你已提交运行 {0} 的结果，之后也没有可撤销的应用。',
  'Nothing was changed. Use `git revert` to take a commit back.':
    '没有做任何改动。如需撤回提交，请使用 `git revert`。',
  'An earlier apply was interrupted, and {0} was half written or has been edited since.':
    '之前的一次应用被中断，{0} 只写了一半或随后被修改过。',
  'Nothing was changed. Move those files away, then run this command again.':
    '没有做任何改动。请移走这些文件后重试。',
  'the kept changes build on your uncommitted work in {0}.': '保留的改动依赖于你在 {0} 中未提交的工作。',
  'someone else made or moved {0} during the run.': '运行期间，其他人创建或移动了 {0}。',
  'The branch leaves out the uncommitted work that the changes were measured with.':
    '该分支不包含测量时一并使用的未提交工作。',
  'There is no branch: {0}': '没有创建分支：{0}',
  'The branch lacks the latest changes: {0}': '该分支缺少最新的改动：{0}',
  '{0} (named like a secret)': '{0}（文件名像是机密）',
  '{0} (over maxUntrackedBytes)': '{0}（超过 maxUntrackedBytes）',
  '{0} (dependencies or data)': '{0}（依赖或数据）',
  'It left a nested git repository in {0}, whose files a commit cannot hold.':
    '它在 {0} 中留下了嵌套的 git 仓库，其中的文件无法纳入提交。',
  'Add the files without their .git folder.': '请去掉 .git 文件夹后再添加这些文件。',
  'The disk that holds {0} is full.': '{0} 所在的磁盘已满。',
  'A command found the disk that holds {0} full.': '某条命令发现 {0} 所在的磁盘已满。',
  'Taking out the result that was applied earlier': '移除之前应用的结果',
  'Set your changes to those files aside and try again, or merge the diff by hand.':
    '请先用 git stash 收起你对这些文件的修改后重试，或手动合并改动。',
  'You have committed another result of this run, in {0}. To take that out of the working tree, apply with --replace-committed.':
    '你已在 {0} 中提交了这次运行的另一个结果。如需把它从工作区移除，请勾选下面的选项。',
  This: '此改动',
  '{0} conflicts with the working tree in {1}.': '{0}与工作区在 {1} 中冲突。',
  'Nothing was changed. {0}': '没有做任何改动。{0}',
  'it took over {0} ms': '用时超过 {0} 毫秒',
  'git {0} failed in {1}: {2}': 'git {0} 在 {1} 中失败：{2}',
  'If no other git is at work there, delete its lock file.':
    '如果那里没有其他 git 在运行，请删除它的锁文件。',
  'Fix what git reports, then try again.': '请解决 git 报告的问题后重试。',
  '{0} does not exist.': '{0} 不存在。',
  '{0} is a file.': '{0} 是一个文件。',
  'Name the folder of a git repository.': '请填写 git 仓库所在的文件夹。',
  '{0} is not in a git working tree that Troupe can use: {1}': '{0} 不在 Troupe 可用的 git 工作区中：{1}',
  'Name a repository, or run `git init` there and commit the files.':
    '请填写一个仓库，或在那里运行 `git init` 并提交文件。',
  'The repository at {0} is gone.': '位于 {0} 的仓库已不存在。',
  'Put it back and try again, or cancel and discard the run.': '请把它放回原处后重试，或取消并丢弃这次运行。',
  '{0} has no commit yet.': '{0} 还没有任何提交。',
  'Commit the files first.': '请先提交文件。',
  'A merge is in progress in {0}.': '{0} 中有一次合并正在进行。',
  'Commit it, or run `git merge --abort`.': '请提交它，或运行 `git merge --abort`。',
  '{0} has unresolved conflicts in {1}.': '{0} 的 {1} 中有未解决的冲突。',
  'Resolve them first.': '请先解决冲突。',
  '{0} keeps files in Git LFS, and git-lfs is not installed.': '{0} 使用了 Git LFS，但没有安装 git-lfs。',
  'Install git-lfs, and put it on the PATH that dsh starts with.':
    '请安装 git-lfs，并把它加入 dsh 启动时的 PATH。',
  'Another Troupe process is busy with {0}.': '另一个 Troupe 进程正在使用 {0}。',
  'Try again when it has finished.': '请在它结束后重试。',
  'Troupe needs git 2.38 or later, and "{0}" {1}.': 'Troupe 需要 git 2.38 或更高版本，而“{0}”{1}。',
  'is {0}.{1}': '的版本是 {0}.{1}',
  'was not found': '未找到',
  'Install a newer git, or name one in the config: research.gitExecutable, or arena.gitExecutable for a match.':
    '请安装较新的 git，或在配置中指定：research.gitExecutable，比赛则用 arena.gitExecutable。',
  'a nested repository': '嵌套的仓库',
  'named like a secret': '文件名像是机密',
  unreadable: '无法读取',
  'very large': '文件过大',
  'The run starts from your uncommitted work in {0}.': '这次运行包含你在 {0} 中未提交的工作。',
  'Untracked files left out: {0}. If one is needed, name it in workspace.copy or workspace.link.':
    '未纳入的未跟踪文件：{0}。如果需要其中某个，请把它写入 workspace.copy 或 workspace.link。',
  '{0} would make all worktrees share a build folder, so each gets its own, under {1}.':
    '{0} 会让所有工作树共用一个构建文件夹，因此每个工作树改用 {1} 下各自的文件夹。',
  'This repository has a Python package. If it is installed editable (pip install -e), commands will import your checkout instead of the candidate. Install it into each worktree with workspace.setup.':
    '此仓库含有 Python 包。如果它以可编辑方式安装（pip install -e），命令导入的将是你的检出，而不是候选。请用 workspace.setup 把它安装到每个工作树中。',
  'Rebuilding a damaged worktree. {0}': '正在重建损坏的工作树。{0}',
  'Process {0} is in a worktree and is not known to be ours. It is left alone, and the run moves to a new worktree.':
    '进程 {0} 位于某个工作树中，且无法确认属于 Troupe。它不会被结束，运行将改用新的工作树。',
  'A command changed {0}, so setup runs again. If that is a cache, name it in workspace.caches.':
    '某条命令修改了 {0}，因此重新执行准备命令。如果那是缓存，请把它写入 workspace.caches。',
  'Fix what git reports, then resume the run.': '请解决 git 报告的问题，然后继续运行。',
  'Use a name of letters, digits and dashes.': '请使用由字母、数字和连字符组成的名称。',
  'The result builds on your uncommitted work in {0}.': '该结果依赖你在 {0} 中尚未提交的改动。',
  'Commit those files first, and then make the branch again.': '请先提交这些文件，再重新创建分支。',
  'The result conflicts with your commits in {0}.': '该结果与你的提交在 {0} 中冲突。',
  'Check out a commit that has those files as the run began with them, and make the branch again.':
    '请检出一个这些文件与运行开始时一致的提交，再重新创建分支。',
  'Your HEAD holds this result already.': '你的 HEAD 已经包含这个结果。',
  'Push the branch that you are on.': '请直接推送当前分支。',
  'The branch leaves out your uncommitted work in {0}, which the result was measured with.':
    '该分支不包含你在 {0} 中尚未提交的改动，而结果是连同这些改动一起测量的。',
  'git does not know your name and email address.': 'git 不知道你的姓名和邮箱。',
  'Set them with `git config user.name` and `git config user.email`.':
    '请用 `git config user.name` 和 `git config user.email` 设置。',
  'The branch {0} is in the way.': '与已有分支 {0} 冲突。',
  'Delete it, or give the new branch another name.': '请删除它，或给新分支换一个名称。',
  "Your Python environment imports from your checkout, so commands get each worktree's own code first on PYTHONPATH. If the package has compiled parts, build them with workspace.setup.":
    '你的 Python 环境从你的工作区导入代码，因此命令的 PYTHONPATH 会把各 worktree 自己的代码放在最前面。如果这个包含有需要编译的部分，请用 workspace.setup 构建。',
  '{0} (not among the files that may change)': '{0}（不在允许修改的文件之内）',
}
