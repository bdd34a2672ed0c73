/** A code is its own English, except where that speaks of a flag or a tool's argument, which the page does not have. */
export const pageEnglish: Record<string, string> = {
  'The arguments are not valid:\n{0}': 'Some of the values cannot be used.',
  'Correct them and try {0} again.': 'Correct them and try again.',
  'max_usd cannot be kept, because {0}/{1} has no known price.':
    '{0}/{1} has no known price, so a budget in dollars cannot be kept.',
  'Use max_tokens instead. A person can add the price under `prices` in the config.':
    'Give a budget in tokens instead, or add the price under `prices` in the config.',
  '{0} is {1}, above the cap of {2}.': '{1} is above the limit of {2}.',
  'Lower it. A person can raise {0} in the config.': 'Lower it, or raise {0} in the config.',
  'There is no run "{0}" in {1}.': 'There is no run "{0}". It may have been discarded.',
  'List the runs to see their ids.': 'Look for it in the list of runs.',
  'Show it to see the result, or start a new run.': 'Open it to see the result, or start a new run.',
  'Show it to follow its progress.': 'Open it to follow its progress.',
  'Finish it with `apply`, or take it back with `apply --undo`.': 'Apply again to finish it, or press Undo.',
  '{0} was refused:\n{1}': 'The value cannot be used.',
  '{0} has no effort "{1}". For adaptiveEffort it takes: {2}.': '{0} has no effort "{1}". It takes: {2}.',
  'Nothing was changed. List the ledger to see each lesson and its state.': 'Nothing was changed.',
  'List the tasks to see their ids.': 'Look for it in the list of turns.',
  '{0} has no known price, so maxExtraUsd cannot cover it. Add it under prices.':
    '{0} has no known price, so the limit on added cost cannot cover it. Add it under `prices` in the config.',
  'This task has used its maxExtraUsd of {0}.': 'This task has reached its limit of {0} on added cost.',
  'The protected {0} changed while the evaluator ran. If that is its output, it must go outside evaluatorFiles.':
    "The protected {0} changed while the evaluator ran. If that is its output, do not list it among the evaluator's files.",
  "a person adds one in Troupe's web page, or under research.evaluatorRegistrations, in the row `id: troupe` of the profile's cordis.patch.yml":
    'add one with New evaluator',
  "Check that this is the right repository, and that the registration's paths start at its root.":
    "Check that this is the right repository, and that the evaluator's paths start at its root.",
  'None is registered: {0}. An agent can draft one with draft_evaluator.': 'None is registered: {0}.',
  "Read it and agree with `troupe trust` in that repository, or in Troupe's page.":
    'Read it below and press Trust, or run `troupe trust`.',
  "A person can approve it with `troupe trust {0}` in that repository, or in Troupe's page.":
    'Read it below, and press Approve.',
  "To give both your working tree's {0}, add it to evaluatorFiles, or name it with --protect.":
    "To give both your working tree's {0}, add it to the evaluator's files.",
  'Leave the effort out.': 'Use the default effort.',
  'The checks run {0}. Changes to these are set aside, unless protected_globs frees them with !path.':
    'The checks run {0}. Changes to these are set aside, unless a line !path under "More protected files" frees them.',
  'Fix the cause and resume the match. To go on without it, first run `troupe cancel {0} {1}`.':
    'Fix the cause and resume the match. To go on without {1}, withdraw it first.',
  'protected_globs has {0}, so contestants may change tests and check scripts there.':
    'The protected files leave out {0}, so contestants may change tests and check scripts there.',
  'It was cancelled.': 'It was withdrawn.',
  'Show the match to see its result.': 'Its row shows its result.',
  '{0} was cancelled.': '{0} was withdrawn.',
  'Show the match to see where it stands.': 'Its row shows where it stands.',
  'Name another contestant.': 'Choose another contestant.',
  'Add --include-set-aside to get it anyway.': 'Tick "With what was set aside" to get it anyway.',
  "The evaluator's command names {0}, which differs between the sides. If it is the benchmark and not the code under test, add it to evaluatorFiles, or name it with --protect.":
    "The evaluator's command names {0}, which differs between the sides. If it is the benchmark and not the code under test, add it to the evaluator's files.",
  'Wait for it, resume it, or cancel it. A person can raise research.maxActiveRunsPerRepository.':
    'Wait for it, resume it, or cancel it. Or raise research.maxActiveRunsPerRepository in the config.',
  'Run {0} has the run_tag "{1}".': 'Run {0} has the name "{1}".',
  'Use a new run_tag.': 'Give this one another name.',
  'Use a run_tag of letters, digits and dashes.': 'Use a name of letters, digits and dashes.',
  'Use a new run_tag, rename that branch, or change research.branchPrefix.':
    'Give the run another name, or rename that branch.',
  "mutable_globs match no file yet, so agents can only add files. The globs start at the repository's root.":
    "No file matches the files that may change, so agents can only add files. Paths start at the repository's root.",
  'mutable_globs name only {0}, which the evaluator protects.':
    'Only {0} may change, and the evaluator protects that.',
  'The evaluator runs {0}, which attempts may not change. To allow it, name the file itself in mutable_globs.':
    'The evaluator runs {0}, which attempts may not change. To allow it, name the file itself among the files that may change.',
  'It changed {0}, outside mutable_globs.': 'It changed {0}, outside the files that may change.',
  'Show the run to see what was tried.': 'The overview shows what was tried.',
  'A person can give a higher total: `troupe extend {0} {1} {2} <total>`.': 'Give it a higher budget.',
  'Nothing was changed. Take that one back with `apply --undo`, then run this command again.':
    'Nothing was changed. Press Undo to take that one back, then apply again.',
  'Nothing was changed. Move those files away, then run this command again.':
    'Nothing was changed. Move those files away, then try again.',
  'You have committed another result of this run, in {0}. To take that out of the working tree, apply with --replace-committed.':
    'You have committed another result of this run, in {0}. Tick the box below to take that out of the working tree.',
  recovering: 'starting',
  quiescing: 'stopping',
  failedClosed: 'failed closed',
  'It reached its {0} ({1}).': 'It reached its {0}.',
  'The files changed after the last review that reviewRounds allows.':
    'The files changed after the last round of review that the settings allow.',
  'A person can give it more: `troupe extend {0} {1} {2} {3}`.':
    'Press Extend, and give it {3} minutes or more.',
  'One evaluation takes {0}, so the {1} that maxConfirmMs allows is too little to confirm any gain.':
    'One evaluation takes {0}, so the {1} allowed for it is too little to confirm any gain.',
}
