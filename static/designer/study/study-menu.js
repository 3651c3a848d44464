import { icon } from "../../icons.js";
import { html, nothing } from "../../vendor/lit.js";
import { exportArchive } from "../archives.js";
import { canPutToVote, putToVote } from "../insight/vote.js";
import { menu } from "../menu.js";
import { navigate } from "../router.js";
import { canManage, isUnderWay, isVote, pathOf } from "../studies.js";
import { showSharing } from "../team/study-sharing.js";
import {
  canMapNeighbourhood,
  changeCrowd,
  copy,
  extend,
  finish,
  mapNeighbourhood,
  remove,
  rename,
  retry,
} from "./actions.js";
import { hasTab } from "./tabs.js";

/** @import { Study } from "../../types.js" */
/** @import { Accept } from "./actions.js" */

/**
 * The menu at the top of a study's page. Someone who may only view the study has the report alone.
 * @param {Study} study
 * @param {Accept} accept
 */
export function studyMenu(study, accept) {
  const report = {
    label: "Report",
    when: study.fitted > 0 && hasTab(study, "report"),
    run: () => navigate(`${pathOf(study)}/report`),
  };
  const changes = [
    { label: "Put it to a vote…", when: canPutToVote(study), run: () => putToVote(study) },
    { label: "Try the stopped work again…", when: study.set_aside, run: () => retry(study, accept) },
    { label: "Finish now…", when: isUnderWay(study), run: () => finish(study, accept) },
    { label: "Collect more answers…", when: study.state !== "draft", run: () => extend(study, accept) },
    {
      label: "Map the neighbourhood…",
      when: canMapNeighbourhood(study),
      run: () => mapNeighbourhood(study, accept),
    },
    {
      label: "Crowd and budget…",
      when: study.state === "draft" && study.workers === 0,
      run: () => changeCrowd(study, accept),
    },
    { label: "Who can see it…", when: true, run: () => showSharing(study) },
    { label: "Rename…", when: true, run: () => rename(study, accept) },
    { label: "Copy…", when: !isVote(study), run: () => copy(study) },
    { label: "Export…", when: true, run: () => exportArchive(study) },
    { label: "Delete…", when: true, run: () => remove(study), danger: true },
  ];
  const items = [report, ...(canManage(study) ? changes : [])].filter((item) => item.when);
  const label = html`${icon("more")}<span class="visually-hidden">More actions</span>`;
  return items.length ? menu(label, "", items) : nothing;
}
