package evidence

import (
	"os"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
)

const earlierID = "check-0000000a"

func TestWriteReplacesEarlierEvidenceAndLeavesTheUsersFiles(t *testing.T) {
	dir := written(t, checkEvidence(Rerun{Config: "disable: []"}, "01"))
	noError(t, report.WriteFile(dir+"/evidence/series-1/notes.txt", nil))
	noError(t, checkEvidence(Rerun{}, "02").Write(dir))
	wantFiles(t, dir, "evidence/reproduce.sh", "evidence/series-1/failing-02/machine.yaml", "evidence/series-1/notes.txt")
}

func TestNothingIsRemovedFromADirectoryThatNoRunWroteTo(t *testing.T) {
	dir := t.TempDir()
	noError(t, report.WriteFile(dir+"/evidence/mine/install-config.yaml", nil))
	noError(t, checkEvidence(Rerun{}, "01").Write(dir))
	wantFiles(t, dir, "evidence/mine/install-config.yaml", "evidence/reproduce.sh", "evidence/series-1/failing-01/machine.yaml")
}

func TestEvidenceThatIsTheInputIsLeftAlone(t *testing.T) {
	dir := written(t, checkEvidence(Rerun{}, "01"))
	again := checkEvidence(Rerun{Inputs: []string{dir + "/evidence/series-1"}}, "02")
	noError(t, again.RenameEarlier(dir, earlierID))
	noError(t, again.Write(dir))
	wantFiles(t, dir, "evidence/reproduce.sh", "evidence/series-1/failing-01/machine.yaml")
}

func TestRenamedEvidenceStaysUntilItIsRemoved(t *testing.T) {
	dir := written(t, checkEvidence(Rerun{}, "01"))
	next := checkEvidence(Rerun{}, "02")
	noError(t, next.RenameEarlier(dir, earlierID))
	noError(t, next.Write(dir))

	reader := checkEvidence(Rerun{Inputs: []string{dir + "/evidence-" + earlierID}}, "03")
	noError(t, reader.RemoveRenamed(dir, earlierID))
	wantFiles(t, dir, "evidence/reproduce.sh", "evidence/series-1/failing-02/machine.yaml",
		"evidence-check-0000000a/reproduce.sh", "evidence-check-0000000a/series-1/failing-01/machine.yaml")

	noError(t, next.RemoveRenamed(dir, earlierID))
	wantFiles(t, dir, "evidence/reproduce.sh", "evidence/series-1/failing-02/machine.yaml")
}

func TestWriteRemovesNothingThroughALink(t *testing.T) {
	outside := t.TempDir()
	noError(t, report.WriteFile(outside+"/install-config.yaml", nil))
	dir := written(t, checkEvidence(Rerun{}, "01"))
	noError(t, os.Symlink(outside, dir+"/evidence/link"))
	noError(t, checkEvidence(Rerun{}, "02").Write(dir))
	wantFiles(t, outside, "install-config.yaml")
}
