// Share and Present, in the explorer.
import { player, presentLink } from "../explorer/explorer.js";
import { parsed, siteUrl } from "../links.js";
import { slidesOf } from "../slides/addresses.js";
import { presentPlayer } from "./player-presentation.js";
import { connectSharing } from "./share.js";

if (player) {
  const invite = connectSharing(() => {
    const link = presentLink();
    const as = (/** @type {string} */ what, /** @type {Record<string, string>} */ values) =>
      siteUrl(`${what}/${player?.source?.algorithm}`, values);
    const whole = { ...player?.source?.settings, ...player?.frame?.lasting };
    const embed = as("embed", parsed(link.search));
    return {
      link,
      file: as("export", whole),
      handout: as("handout", whole),
      embed,
      ...slidesOf(player?.source?.algorithm, whole),
    };
  });
  presentPlayer(player, { invite });
}
