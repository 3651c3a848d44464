/**
 * Fills the database with copies of a study, its workers, answers, model and history, until it holds `total`
 * studies. Through the API that would take minutes.
 */
export async function multiplyStudy(service, study, total) {
  const copy = async (table, replaced, rest) => {
    const columns = await service.sql(`SELECT attname FROM pg_attribute
      WHERE attrelid = '${table}'::regclass AND attnum > 0 AND attidentity = '' AND NOT attisdropped`);
    const names = columns.split("\n");
    const values = names.map((name) => replaced[name] ?? `original."${name}"`);
    // As a replica, PostgreSQL checks no foreign keys.
    await service.sql(`SET session_replication_role = replica;
      INSERT INTO ${table} ("${names.join('", "')}") SELECT ${values.join()} FROM ${table} original ${rest}`);
  };
  const [last, count] = (await service.sql("SELECT max(id), count(*) FROM study")).split("|");
  await copy(
    "study",
    { join_token: "new_secret()", sittings: "0" },
    `, generate_series(1, ${total - count}) WHERE original.id = ${study.id}`,
  );
  const ofOriginal = `original.study_id = ${study.id}`;
  for (const table of ["worker", "model", "snapshot"])
    await copy(table, { study_id: "s.id" }, `, study s WHERE ${ofOriginal} AND s.id > ${last} ORDER BY s.id`);
  await copy(
    "answer",
    { study_id: "w.study_id", worker_id: "w.id" },
    `JOIN worker author ON author.id = original.worker_id JOIN worker w ON w.number = author.number
     WHERE ${ofOriginal} AND w.study_id > ${last} ORDER BY w.study_id, original.id`,
  );
  await service.sql("CHECKPOINT");
}
