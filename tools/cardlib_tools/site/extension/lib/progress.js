// A notebook's JSON → its title, and its tasks as they were last checked.

const CHECK = /^check\(\s*["'](\w+)["']\s*\)/gm;

export function sourceOf(cell) {
  return [cell.source].flat().join("");
}

export function summarise({ cells, metadata }) {
  const prose = cells.filter((cell) => cell.cell_type === "markdown").map(sourceOf);
  const tasks = new Map();
  for (const cell of cells.filter((cell) => cell.cell_type === "code")) {
    for (const [, id] of sourceOf(cell).matchAll(CHECK)) {
      if (!tasks.has(id)) tasks.set(id, { status: "not started", earned: 0, points: 0 });
    }
  }
  // Each check leaves this record; courses/output_records.py makes it.
  for (const output of cells.flatMap((cell) => cell.outputs ?? [])) {
    const record = output.metadata?.cardlib;
    if (record?.status && tasks.has(record.exercise)) tasks.set(record.exercise, record);
  }
  const title = prose[0]?.match(/^# +(.+)/m)?.[1].trim();
  return { title, tasks: [...tasks.values()], isPractice: metadata?.cardlib?.practice === true };
}

export function progressOf(tasks) {
  const having = (status) => tasks.filter((task) => task.status === status).length;
  const written = having("needs marking"); // no check can say whether these are done
  return {
    done: having("passed"),
    total: tasks.length - written,
    written,
    started: having("not started") < tasks.length,
    graded: tasks.some((task) => task.points > 0),
    earned: tasks.reduce((sum, task) => sum + task.earned, 0),
    provisional: tasks.some((task) => task.provisional),
  };
}
