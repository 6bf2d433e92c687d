// Shows the messages of one request. New messages are marked and open, and old ones are folded.
import { defineComponent, onMounted, onUpdated, ref } from "vue";
import type { Step } from "../data.ts";
import { useWords } from "./use-words.ts";

type Props = { messages: Step["messages"]; foldsSystem?: boolean };

const PREVIEW_CHARS = 80;
const MARGIN_PX = 44; // This leaves the last old message in sight, above the first new one.

export default defineComponent(
  (props: Props) => {
    const words = useWords().widget;
    const list = ref<HTMLElement>();
    let shown: Props["messages"] | undefined;

    function scrollToNew(): void {
      if (shown === props.messages) return;
      shown = props.messages;
      const first = list.value?.querySelector<HTMLElement>(".is-new");
      list.value?.scrollTo({ top: (first?.offsetTop ?? 0) - MARGIN_PX });
    }
    onMounted(scrollToNew);
    onUpdated(scrollToNew);

    return () => (
      <div class="messages" ref={list}>
        {props.messages.map(({ role, content, extra, pictures, isNew }) => (
          <details
            class={["message", `role-${role}`, { "is-new": isNew }]}
            open={isNew && !(role === "system" && props.foldsSystem)}
          >
            <summary>
              <span class="role">{role}</span>
              <span class="preview">{(content || extra)?.slice(0, PREVIEW_CHARS)}</span>
              {isNew && <span class="badge">{words.isNew}</span>}
            </summary>
            {pictures?.map((url) => (
              <img src={url} alt={words.image} />
            ))}
            <pre>{[content, extra].filter(Boolean).join("\n")}</pre>
          </details>
        ))}
      </div>
    );
  },
  { props: ["messages", "foldsSystem"] },
);
