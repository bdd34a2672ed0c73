export const metrics = {
  'Put the value in a group, as in: took (\\S+)': '请把数值放在一个分组中，例如：took (\\S+)',
  '{0}. Write a JavaScript regular expression.': '{0}。请写一个 JavaScript 正则表达式。',
  "The evaluator's output has no {0}.": '评估器的输出中没有 {0}。',
  'The output has {0} for {1} different things:\n{2}\nName one of them more fully, or give a pattern for the metric.':
    '输出中有 {1} 个不同对象的 {0}：\n{2}\n请写出其中一个的更完整名称，或为指标提供匹配模式。',
  'The value of {0} could be read in more than one way: {1}\nPrint it with a decimal point, and no other separator.':
    '{0} 的值有不止一种读法：{1}\n请只使用小数点，不要使用其他分隔符。',
  'The value of {0} is no finite number: {1}': '{0} 的值不是有限的数：{1}',
  'It has no number.': '其中没有数字。',
  'It has numbers in these lines, from which a pattern for the metric can pick one:\n{0}':
    '以下各行含有数字，可以用指标的匹配模式从中选取：\n{0}',
  'It has these numbers:\n{0}': '其中有这些数字：\n{0}',
  "Nothing in the evaluator's output matches {0}.": '评估器的输出中没有内容匹配 {0}。',
  'It does print a line for {0}, which metricParserVersion: {1} reads.':
    '它确实输出了包含 {0} 的行，metricParserVersion: {1} 可以读取。',
  'The evaluator did not write {0}, or that is over 32 MB.': '评估器没有写出 {0}，或该文件超过 32 MB。',
  '{0} has no {1}.': '{0} 中没有 {1}。',
  "{0} is {1}, which cannot be compared with the base's value, as that has no unit.":
    '{0} 为 {1}，而基线的值没有单位，两者无法比较。',
  '{0} is {1}, which cannot be put in {2}.': '{0} 为 {1}，无法换算为 {2}。',
  "The output has {0} for something else than the base's has, so the two cannot be compared.":
    '输出中的 {0} 与基线的不是针对同一个对象，两者无法比较。',
  "{0} is {1} with no unit, where the base's value is in {2}.":
    '{0} 为 {1} 且没有单位，而基线的值以 {2} 为单位。',
}
