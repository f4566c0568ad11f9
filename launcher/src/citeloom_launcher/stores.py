"""How the local Neo4j and nats-server are configured and started."""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

from citeloom_common.errors import CannotStart
from citeloom_common.process.disk import make_private
from citeloom_common.process.terminal import announce
from citeloom_common.settings import Settings
from citeloom_launcher.children import Command
from citeloom_launcher.folder import DataFolder, write_private
from citeloom_launcher.jars import ensure_jars
from citeloom_launcher.programs import ensure_java, ensure_nats
from citeloom_launcher.transaction_log import repair_logs

NEO4J_CONFIG = """\
# Written by `citeloom serve` at each start.
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
# It is filled only as the graph grows.
server.memory.pagecache.size=512m
db.tx_log.preallocate=false
# A checkpoint frees only whole log files. Frequent ones also keep small what Neo4j has yet to find room for.
db.tx_log.rotation.retention_policy=keep_none
db.tx_log.rotation.size=16m
db.checkpoint.interval.time=1m
# On by default, and it reports to Neo4j Inc.
dbms.usage_report.enabled=false
# Stops in under a second rather than ten.
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
# Planning a statement costs far more than running it. By default each is planned again for each length
# of a list parameter, and every ten seconds while a new library grows.
internal.cypher.use_parameter_size=false
dbms.cypher.min_replan_interval=15m
"""
# By default the cause of a failure is only in a file of Neo4j's own, which a full disk cannot take.
NEO4J_LOGGING = """\
<Configuration status="ERROR">
  <Appenders>
    <Console name="Console"><PatternLayout pattern="%d{ISO8601} %-5p [%c{1}] %m%n"/></Console>
  </Appenders>
  <Loggers><Root level="LEVEL"><AppenderRef ref="Console"/></Root></Loggers>
</Configuration>
"""
PASSWORD_MARK = "password-set"
NEO4J_HALT_SIGNS = ("Database panic", "Exception occurred while starting the database")
JAVA_OPTIONS = (
    "-XX:+ExitOnOutOfMemoryError",
    # The optimising compiler doubles Neo4j's processor time at start and during an import, on cores that it shares.
    "-XX:TieredStopAtLevel=1",
    "-XX:ReservedCodeCacheSize=128m",
    "-Dfile.encoding=UTF-8",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
)
NATS_CONFIG = """\
# Written by `citeloom serve` at each start.
listen: "127.0.0.1:{port}"
authorization {{ user: citeloom, password: "{password}" }}
# By default JetStream syncs every two minutes, and a power cut would lose accepted files.
# Its limit would be set once, from the space that is free at the start.
jetstream {{ store_dir: ".", sync_interval: always, max_file_store: {disk_bytes} }}
"""
NATS_HALT_SIGNS = ("critical write error", "Critical write error", "will be DISABLED")
# Java cannot open a folder with accents in its name under any other kind of locale.
UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


def neo4j_command(settings: Settings, folder: DataFolder, port: int) -> Command:
    java, jars = ensure_java(settings.cache_dir), ensure_jars(settings.cache_dir)
    home = folder.neo4j
    config = home / "conf"
    make_private(home)
    config.mkdir(exist_ok=True)
    write_private(config / "neo4j.conf", NEO4J_CONFIG.format(port=port))
    for name, level in (("server-logs.xml", "WARN"), ("user-logs.xml", "INFO")):
        write_private(config / name, NEO4J_LOGGING.replace("LEVEL", level))
    environment = {
        "CLASSPATH": os.pathsep.join(map(str, jars)),
        "NEO4J_HOME": str(home),
        "NEO4J_CONF": str(config),
        "LC_ALL": UTF8_LOCALE,
    }
    _set_initial_password(java, home, environment, folder.passwords().neo4j)
    server = ["org.neo4j.server.CommunityEntryPoint", f"--home-dir={home}", f"--config-dir={config}", "--console-mode"]
    arguments = [str(java), f"-Xmx{settings.neo4j_heap_mb}m", *JAVA_OPTIONS, *server]
    return Command("neo4j", arguments, environment, home, NEO4J_HALT_SIGNS, partial(repair_neo4j, home))


def repair_neo4j(home: Path) -> bool:
    """Whether there was anything to repair."""
    copies = repair_logs(home)
    for copy in copies:
        announce(f"Neo4j's log ended in a write that was never finished or acknowledged. It was moved to {copy}")
    return bool(copies)


def _set_initial_password(java: Path, home: Path, environment: dict[str, str], password: str) -> None:
    done = home / PASSWORD_MARK
    if done.exists():
        return
    # In a file, so that the password stays out of the process list.
    arguments = home / "password.args"
    write_private(arguments, f"org.neo4j.cli.AdminTool dbms set-initial-password {password}")
    try:
        result = subprocess.run(
            [java, *JAVA_OPTIONS, f"@{arguments.name}"],
            env=os.environ | environment,
            cwd=home,
            capture_output=True,
            text=True,
        )
    finally:
        arguments.unlink()
    if result.returncode:
        raise CannotStart(f"Neo4j could not be set up with {java}: {(result.stderr or result.stdout)[-600:]}")
    done.touch()


def nats_command(settings: Settings, folder: DataFolder, port: int) -> Command:
    program = ensure_nats(settings.cache_dir)
    home = folder.nats
    make_private(home)
    config = NATS_CONFIG.format(port=port, password=folder.passwords().nats, disk_bytes=shutil.disk_usage(home).total)
    write_private(home / "nats.conf", config)
    return Command("nats", [str(program), "--config", str(home / "nats.conf")], {}, home, NATS_HALT_SIGNS)
