// The usual tests and test configuration of JavaScript, Python, Go, Rust, Java, C and C++ projects.

/** The tests, and the files that say what they expect. */
export const testFiles = [
  '**/{test,tests,__tests__,__mocks__,spec,e2e}',
  '**/*.{test,spec}.*',
  '**/{test,tests}.{js,cjs,mjs,ts,cts,mts,py,rs,sh,c,cc,cpp}',
  '**/test-*.{js,cjs,mjs,ts}',
  '**/*{-,_}test.{js,cjs,mjs,ts,py,go,rs,c,cc,cpp}',
  '**/test_*.{py,c,cc,cpp}',
  '**/*{Test,Tests,IT}.{java,kt}',
  '**/{testdata,test-data,test_data,fixtures,__fixtures__,snapshots,__snapshots__,golden,goldens,expected}',
  '**/*.{snap,snapshot,golden,expected,ambr}',
  '**/{expected.{json,txt,csv,yaml,yml,xml,out},*[._-]expected.{json,txt,csv,yaml,yml,xml,out},expected[_-]*.{json,txt,csv,yaml,yml,xml,out}}',
]

/** Protected only if the base commit has them, so that contestants can add a package. */
export const buildConfiguration = [
  '**/{tsconfig,tsconfig.*}.json',
  '**/{Cargo.toml,pom.xml,build.gradle,build.gradle.kts,settings.gradle,settings.gradle.kts,gradlew,mvnw}',
]

/** Protected even when new, because runners load these files automatically. */
export const runnerConfiguration = [
  '**/{jest,vitest,vite,playwright,cypress,karma,ava,babel,eslint}.{config,conf,setup,workspace}.*',
  '**/{.mocharc,.mocharc.*,.nycrc,.nycrc.*,.c8rc,.c8rc.*,.taprc,.babelrc,.babelrc.*,.eslintrc,.eslintrc.*,.eslintignore}',
  '**/{.npmrc,.yarnrc,.yarnrc.yml,.pnpmfile.cjs,pnpm-workspace.yaml,bunfig.toml,node.config.json,turbo.json}',
  '**/{conftest.py,pytest.ini,.pytest.ini,pytest.toml,tox.ini,noxfile.py,setup.cfg,pyproject.toml,.coveragerc}',
  '**/{mypy.ini,.mypy.ini,ruff.toml,.ruff.toml,.flake8,sitecustomize.py,usercustomize.py}',
  // `python -m pytest` would import these instead of the installed runner.
  '{pytest,unittest}{,.py}',
  '**/{go.work,.cargo,nextest.toml,.mvn,gradle.properties,junit-platform.properties}',
  '**/node_modules/.bin',
  '**/{Makefile,makefile,GNUmakefile,justfile,Justfile}',
]

/** The keys of a package.json that configure a runner, or choose which packages it runs in. */
export const runnerKeys = [
  'jest',
  'mocha',
  'ava',
  'tap',
  'c8',
  'nyc',
  'babel',
  'eslintConfig',
  'workspaces',
  'config',
]
