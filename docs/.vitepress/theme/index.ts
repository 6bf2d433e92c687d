// VitePress's default theme, with our styles.
import DefaultTheme from "vitepress/theme";
import "./colours.css";
import "./pages.css";
import "./home.css";
import "./widgets.css";
import "./code-rows.css";
import "./step-through.css";
import "./be-the-model.css";
import "./compare.css";

export default DefaultTheme;
