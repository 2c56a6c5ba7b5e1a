export const at = (uri, more = {}, region = { startLine: 3 }) => ({
  physicalLocation: { artifactLocation: { uri, ...more }, region },
});
export const sarifLog = (results, run = {}, driver = {}) => ({
  version: "2.1.0",
  runs: [{ tool: { driver: { name: "linter", ...driver } }, results, ...run }],
});

/** Each builds a report with one finding for each set of overrides. */
export const build = {
  twokey: (...findings) => ({
    scanner: { name: "house", version: "2.0" },
    findings: findings.map((f) => ({
      ruleId: "R1",
      severity: "high",
      message: "Runs a shell",
      path: "test/a.py",
      line: 3,
      ...f,
    })),
  }),
  sarif: (...findings) =>
    sarifLog(
      findings.map((f) => ({
        ruleId: "R1",
        level: "error",
        message: { text: "Runs a shell" },
        locations: [at("test/a.py")],
        ...f,
      })),
    ),
  "cisco-skill-scanner": (...findings) => ({
    summary: { total_skills_scanned: 1 },
    results: [
      {
        skill_path: "/repo/test",
        duration_ms: 40,
        findings: findings.map((f) => ({
          rule_id: "R1",
          severity: "HIGH",
          title: "Runs a shell",
          file_path: "a.py",
          line_number: 3,
          ...f,
        })),
      },
    ],
  }),
  "agent-audit-kit": (...findings) => ({
    tool: "AgentAuditKit",
    version: "0.3.1",
    summary: { total: findings.length, filesScanned: 4, scanDurationMs: 12.5 },
    findings: findings.map((f) => ({
      ruleId: "R1",
      severity: "high",
      title: "Runs a shell",
      filePath: "test/a.py",
      lineNumber: 3,
      ...f,
    })),
  }),
  mcptrustchecker: (...findings) => ({
    tool: { name: "mcptrustchecker", version: "1.13.0" },
    score: { score: 88, grade: "B", vector: [{ term: "exposure", appliedPenalty: 12 }] },
    coverage: { level: "source", caveats: ["No server was started."] },
    findings: findings.map((f) => ({
      ruleId: "R1",
      severity: "high",
      title: "Runs a shell",
      data: { file: "test/a.py", line: 3 },
      ...f,
    })),
  }),
  agentshield: (...findings) => ({
    targetPath: "/repo",
    score: { grade: "B", numericScore: 81 },
    summary: { filesScanned: 2 },
    findings: findings.map((f) => ({
      id: "R1-120",
      severity: "high",
      title: "Runs a shell",
      file: "test/a.py",
      line: 3,
      ...f,
    })),
  }),
  semgrep: (...findings) => ({
    version: "1.100.0",
    errors: [],
    paths: { scanned: ["test/a.py"] },
    results: findings.map(({ extra, ...f }) => ({
      check_id: "R1",
      path: "test/a.py",
      start: { line: 3 },
      end: { line: 4 },
      extra: { severity: "ERROR", message: "Runs a shell", ...extra },
      ...f,
    })),
  }),
  trivy: (...findings) => ({
    SchemaVersion: 2,
    ArtifactName: ".",
    ArtifactType: "filesystem",
    Results: [
      {
        Target: "test/a.py",
        Secrets: findings.map((f) => ({ RuleID: "R1", Severity: "HIGH", Title: "A key", StartLine: 3, ...f })),
      },
    ],
  }),
  "osv-scanner": (...findings) => ({
    results: [
      {
        source: { path: "/repo/test/a.py", type: "lockfile" },
        packages: [
          {
            package: { name: "leftpad", version: "1.0.0" },
            vulnerabilities: [{ id: "R1", summary: "Pads too far" }],
            groups: findings.map((f) => ({ ids: ["R1"], max_severity: "7.5", ...f })),
          },
        ],
      },
    ],
  }),
  govulncheck: (...findings) => [
    { config: { protocol_version: "v1.0.0", scanner_version: "v1.1.4" } },
    { osv: { id: "R1", summary: "Pads too far" } },
    ...findings.map((f) => ({
      finding: { osv: "R1", trace: [{ module: "example.com/pad", version: "v1.0.0" }], ...f },
    })),
  ],
  capslock: (...findings) => ({
    capabilityInfo: findings.map((f) => ({ capabilityName: "R1", packageDir: "example.com/app", ...f })),
    packageInfo: [{ path: "example.com/app" }],
  }),
  gitleaks: (...findings) =>
    findings.map((f) => ({
      RuleID: "R1",
      Description: "A key",
      File: "test/a.py",
      StartLine: 3,
      EndLine: 3,
      Commit: "",
      ...f,
    })),
  bandit: (...findings) => ({
    generated_at: "2026-01-01T00:00:00Z",
    errors: [],
    metrics: { _totals: { loc: 10 } },
    results: findings.map((f) => ({
      test_id: "R1",
      issue_severity: "HIGH",
      issue_text: "Runs a shell",
      filename: "./test/a.py",
      line_number: 3,
      ...f,
    })),
  }),
  skillspector: (...findings) => ({
    skill: { name: "notes", source: "/repo" },
    risk_assessment: { score: 25, severity: "MEDIUM" },
    components: [{ path: "test/a.py" }],
    issues: findings.map((f) => ({
      id: "R1",
      severity: "HIGH",
      pattern: "Runs a shell",
      location: { file: "test/a.py", start_line: 3 },
      ...f,
    })),
    metadata: { skillspector_version: "2.9.6" },
    execution_successful: true,
  }),
  "cisco-mcp-scanner": (...findings) => ({
    scan_results: findings.map((f) => ({
      tool_name: "add",
      status: "completed",
      is_safe: false,
      findings: {
        api_analyzer: { severity: "SAFE", threat_names: [], total_findings: 0 },
        yara_analyzer: {
          severity: "HIGH",
          threat_names: ["R1"],
          threat_summary: "Runs a shell",
          total_findings: 1,
          ...f,
        },
      },
    })),
    requested_analyzers: ["api", "yara"],
  }),
  "snyk-agent-scan": (...findings) => ({
    "/repo/test": {
      path: "/repo/test",
      servers: [
        { name: "notes", server: { type: "skill", path: "/repo/test/notes" }, error: null },
        { name: "adder", server: { type: "stdio", command: "node" }, error: null },
      ],
      issues: findings.map((f) => ({
        code: "R1",
        message: "Runs a shell",
        reference: [0, null],
        extra_data: { severity: "high" },
        ...f,
      })),
      error: null,
    },
  }),
  guarddog: (...findings) => ({
    package: ".",
    issues: findings.length,
    errors: {},
    results: { R0: {}, R1: findings.map((f) => ({ location: "test/a.py:3", message: "Runs a shell", ...f })) },
    risk_score: { score: 2.5, label: "low" },
    risks: [{ severity: "high", threat_rule: "R1", threat_location: "test/a.py:3" }],
  }),
  trufflehog: (...findings) =>
    findings.map((f) => ({
      SourceMetadata: { Data: { Filesystem: { file: "test/a.py", line: 3 } } },
      DetectorName: "R1",
      Verified: false,
      ...f,
    })),
  "detect-secrets": (...findings) => ({
    version: "1.5.0",
    plugins_used: [{ name: "KeywordDetector" }],
    results: { "test/a.py": findings.map((f) => ({ type: "R1", is_verified: false, line_number: 3, ...f })) },
  }),
  gosec: (...findings) => ({
    "Golang errors": {},
    Issues: findings.map((f) => ({
      rule_id: "R1",
      severity: "HIGH",
      details: "Runs a shell",
      file: "/repo/test/a.py",
      line: "3",
      ...f,
    })),
    Stats: { files: 1, nosec: 0, found: findings.length },
  }),
  grype: (...findings) => ({
    matches: findings.map((f) => ({
      vulnerability: { id: "R1", severity: "High", description: "Pads too far" },
      artifact: { name: "leftpad", version: "1.0.0", locations: [{ path: "/test/a.py" }] },
      ...f,
    })),
    source: { type: "directory", target: "." },
    descriptor: { name: "grype", version: "0.90.0" },
  }),
  "npm-audit": (...findings) => ({
    auditReportVersion: 2,
    vulnerabilities: Object.fromEntries(
      findings.map((f, at) => [
        `pad${at}`,
        { name: `pad${at}`, severity: "high", via: [{ source: "R1", title: "Pads too far", severity: "high" }], ...f },
      ]),
    ),
  }),
  gitlab: (...findings) => ({
    version: "15.0.0",
    vulnerabilities: findings.map((f) => ({
      name: "Runs a shell",
      severity: "High",
      identifiers: [{ type: "rule", name: "Rule R1", value: "R1" }],
      location: { file: "test/a.py", start_line: 3 },
      ...f,
    })),
    scan: { type: "sast", status: "success", scanner: { id: "linter", version: "2.0" } },
  }),
};

/** Formats that are a row of documents. */
export const STREAMS = ["govulncheck", "trufflehog"];

/** As the scanner writes it. */
export const asText = (format, report) =>
  (STREAMS.includes(format) ? report : [report]).map((document) => `${JSON.stringify(document, null, 2)}\n`).join("");
