// Fresh fakes for each test, and plain clients of their APIs.
import { startFakes } from "../../fakes/server.js";

export const PROLIFIC_STUDY = {
  name: "Pick a look",
  description: "Move a slider.",
  external_study_url: "http://127.0.0.1/join/t?p={{%PROLIFIC_PID%}}&s={{%STUDY_ID%}}&i={{%SESSION_ID%}}",
  prolific_id_option: "url_parameters",
  total_available_places: 2,
  estimated_completion_time: 9,
  reward: 150,
  completion_codes: [{ code: "DONE", code_type: "COMPLETED", actions: [{ action: "MANUALLY_REVIEW" }] }],
};

export async function useFakes(t) {
  const fakes = await startFakes();
  t.after(() => fakes.stop());
  const client =
    (base, credentials) =>
    async (method, path, body, headers = {}) => {
      const response = await fetch(fakes.url + base + path, {
        method,
        body: JSON.stringify(body),
        headers: { "content-type": "application/json", ...credentials, ...headers },
      });
      const text = await response.text();
      const isJson = response.headers.get("content-type") === "application/json";
      return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
    };
  const prolific = client(fakes.prolific.base, { authorization: "Token fake-key" });

  /** Publishes a study on Prolific, and gives it as the fake's books hold it. */
  async function publish(fields) {
    const { id } = (await prolific("POST", "/studies/", { ...PROLIFIC_STUDY, ...fields })).body;
    await prolific("POST", `/studies/${id}/transition/`, { action: "PUBLISH" });
    return fakes.prolific.study(id);
  }
  return { fakes, prolific, connect: client(fakes.connect.base, { "x-api-key": "fake-key" }), publish };
}
