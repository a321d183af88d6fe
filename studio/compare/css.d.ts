// esbuild gathers imported style sheets into studio/compare.css.
declare module '*.css';
