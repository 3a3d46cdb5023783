export default { theme: { colors: { a: { 50: '#123', DEFAULT: "rgb(1 2 3 / <alpha-value>)" }, /* x */ b: f(c), ...d } } }
