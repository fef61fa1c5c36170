submission_1:
  :submitters:
  - :name: Ada
    :sid: '101'
  - :name: Bo
    :sid: '102'
  :created_at: 2026-03-01 12:00:00.000000000 Z
