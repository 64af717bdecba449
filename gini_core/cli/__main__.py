from gini_core.cli import main

raise SystemExit(main())
