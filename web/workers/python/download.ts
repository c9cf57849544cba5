interface Asset {
  url: string;
  size: number;
}

/**
 * Starts all the downloads at once and reports their progress. Pyodide fetches its own files,
 * one after another and silently, so the next `fetch` of each address gets our response.
 */
export async function download(
  assets: Asset[],
  onProgress: (fraction: number) => void,
): Promise<void> {
  const realFetch = self.fetch.bind(self);
  const started = new Map(assets.map(({ url }) => [url, realFetch(url).then(checked)]));
  const bodies = [...started.values()].map(async (response) => (await response).clone().body);
  self.fetch = (resource, options) => {
    const response = started.get(String(resource));
    started.delete(String(resource));
    return response ?? realFetch(resource, options);
  };

  const total = assets.reduce((sum, { size }) => sum + size, 0);
  let received = 0;
  let reported = 0;
  await Promise.all(
    bodies.map(async (body) => {
      const reader = (await body)?.getReader();
      for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
        received += chunk.value.length;
        if (received - reported < total / 50) continue;
        reported = received;
        onProgress(Math.min(received / total, 1));
      }
    }),
  );
  onProgress(1);
}

function checked(response: Response): Response {
  if (!response.ok) throw new Error(`a download failed with status ${response.status}`);
  return response;
}

/** Python's `import` cannot wait for a promise, and only this worker is held up. */
export function downloadNow(url: URL): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  // Some hosts answer for a missing file with their front page.
  const isPage = request.getResponseHeader("content-type")?.startsWith("text/html");
  return request.status === 200 && !isPage ? new Uint8Array(request.response) : undefined;
}
